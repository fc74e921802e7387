title: Descheduler
oldest: 0.28.1
newest: 0.36.0
sources:
  - "kubernetes-sigs/descheduler, every stable tag from v0.28.1: cmd/descheduler, pkg/descheduler/{descheduler,leaderelection}.go"
  - "kubernetes/component-base, as vendored in those tags: config/options"
  - "kubernetes/client-go, as vendored in v0.28.1: tools/leaderelection/resourcelock (only a Lease is accepted)"

components:
  controller:
    title: Descheduler
    images: [descheduler/descheduler]
    flagParser: pflag
    # It elects only with --descheduling-interval, as in a Deployment, and never with --dry-run.
    election:
      default: false
      switch: {flag: --leader-elect}
      # It exits with status 0.
      fatal: true
      lock: lease
      name: {default: descheduler, flag: --leader-elect-resource-name}
      namespace: {default: kube-system, flag: --leader-elect-resource-namespace}
      lease: {default: 137s, flag: --leader-elect-lease-duration}
      renew: {default: 107s, flag: --leader-elect-renew-deadline}
      retry: {default: 26s, flag: --leader-elect-retry-period}
    reports:
      - {url: https://github.com/kubernetes-sigs/descheduler/issues/1750,
         setting: liveness.timeout, failed: 1s, what: killed by its probe, version: 0.33.0}
