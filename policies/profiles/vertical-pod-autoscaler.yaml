title: Vertical Pod Autoscaler
oldest: 1.0.0
newest: 1.7.1
sources:
  - "kubernetes/autoscaler, every vertical-pod-autoscaler tag from 1.0.0: main.go and config under vertical-pod-autoscaler/pkg/{recommender,updater,admission-controller}"
  - "kubernetes/autoscaler vertical-pod-autoscaler-1.7.1, under vertical-pod-autoscaler: docs/flags.md (component-base's flags), docs/faq.md, deploy, charts"
  - "FairwindsOps/charts, chart 5.0.0: stable/vpa (images, roles)"
  - "kubernetes/autoscaler at 55c37cd5e: vertical-pod-autoscaler/charts/vertical-pod-autoscaler/values.yaml (suggested sizes)"

suggests:
  recommender: {cpu: 50m, memory: 500Mi, memoryLimit: 1000Mi, in: its chart's values}
  updater: &suggested {cpu: 50m, memory: 200Mi, memoryLimit: 500Mi, in: its chart's values}
  admission-controller: *suggested

components:
  recommender:
    images: [autoscaling/vpa-recommender]
    flagParser: pflag
    election: &election
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: vpa-recommender-lease, flag: --leader-elect-resource-name}
      namespace: {default: kube-system, flag: --leader-elect-resource-namespace}
      lease: {default: 15s, flag: --leader-elect-lease-duration}
      renew: {default: 10s, flag: --leader-elect-renew-deadline}
      retry: {default: 2s, flag: --leader-elect-retry-period}
    advice: &advice
      leader-election/replicas-without-election: >-
        Election, which came in 1.2.0, needs a role for its Lease in kube-system. The Fairwinds chart grants none.
    versions:
      <1.3.0:
        election:
          name: {default: vpa-recommender}
      # Upstream's FAQ wants one active instance, and these releases cannot elect it.
      <1.2.0: &no-election
        election: none
    reports:
      - {url: https://github.com/rwlove/home-ops/pull/12389,
         setting: limits.memory, failed: 460M, what: OOM-killed, scale: loading history from Prometheus}
  updater:
    images: [autoscaling/vpa-updater]
    flagParser: pflag
    election:
      <<: *election
      name: {default: vpa-updater, flag: --leader-elect-resource-name}
    advice: *advice
    versions:
      <1.2.0: *no-election
  admission-controller:
    role: server
    images: [autoscaling/vpa-admission-controller]
