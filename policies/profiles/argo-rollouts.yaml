title: Argo Rollouts
oldest: 1.6.0
newest: 1.9.1
sources:
  - "argoproj/argo-rollouts, every stable tag from v1.6.0: cmd/rollouts-controller/main.go, controller/controller.go"
  - "argoproj/argo-rollouts v1.9.1: utils/defaults/defaults.go (the lock's namespace)"
  - "argoproj/argo-helm, chart 2.41.0: charts/argo-rollouts (images)"
  - "argoproj/argo-helm at af0a9310b: charts/argo-rollouts/values.yaml (suggested sizes)"

suggests:
  controller: {cpu: 50m, memory: 64Mi, in: its chart's values}

components:
  controller:
    images: [argoproj/argo-rollouts, argo-rollouts]
    flagParser: pflag
    election:
      # Also with one replica, where the chart passes no flag.
      default: true
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: argo-rollouts-controller-lock}
      namespace: {default: (own), env: POD_NAMESPACE}
      lease: {default: 15s, flag: --leader-election-lease-duration}
      renew: {default: 10s, flag: --leader-election-renew-deadline}
      retry: {default: 2s, flag: --leader-election-retry-period}
  dashboard:
    role: agent
    images: [argoproj/kubectl-argo-rollouts, kubectl-argo-rollouts]
