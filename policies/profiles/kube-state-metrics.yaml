title: kube-state-metrics
sources:
  - "kubernetes/kube-state-metrics at c92fe0c5c: README.md (suggested sizes)"

suggests:
  kube-state-metrics: {cpu: 100m, memory: 250Mi, in: its README}

components: {}
