title: Silence Operator
# Earlier releases are another program, with other flags.
oldest: 0.15.0
newest: 0.21.0
sources:
  - "giantswarm/silence-operator, every stable tag from v0.15.0: cmd/main.go"
  - "giantswarm/silence-operator v0.21.0: go.mod, helm/silence-operator"
  - "kubernetes-sigs/controller-runtime v0.12.0, v0.14.5 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection (timings, lock, exit)"
  - "giantswarm/silence-operator, every stable tag since the oldest: cmd/main.go and the chart (health server)"

components:
  controller:
    images: [giantswarm/silence-operator]
    health: {flag: --health-probe-bind-address, default: ":8081"}
    flagParser: go
    election:
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: 5573995c.giantswarm.io}
      namespace: {default: (own)}
      # controller-runtime's defaults. There are no flags for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
