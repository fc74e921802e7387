title: Prometheus Adapter
sources:
  - "kubernetes-sigs/prometheus-adapter at 01919d0ef: deploy/manifests/deployment.yaml (suggested sizes)"

suggests:
  prometheus-adapter: {cpu: 102m, memory: 180Mi, in: its own manifests}

components: {}
