title: Dragonfly Operator
oldest: 1.0.0
newest: 1.6.1
sources:
  - "dragonflydb/dragonfly-operator, every stable tag from v1.0.0: cmd/main.go"
  - "dragonflydb/dragonfly-operator, v1.0.0, v1.1.2, v1.1.8 and v1.6.1: manifests, charts, config (the image)"
  - "kubernetes-sigs/controller-runtime, v0.14.4 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection"
  - "dragonflydb/dragonfly-operator, every stable tag since the oldest: cmd/main.go and the chart (health server)"

components:
  operator:
    title: Dragonfly Operator
    images: [dragonflydb/operator]
    health: {flag: --health-probe-bind-address, default: ":8081"}
    flagParser: go
    election:
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: 31079dea.dragonflydb.io}
      namespace: {default: (own)}
      # controller-runtime's defaults. There are no flags for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
