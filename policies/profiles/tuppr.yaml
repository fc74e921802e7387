title: tuppr
oldest: 0.0.1
newest: 0.5.0
sources:
  - "home-operations/tuppr, every stable tag from 0.0.1: cmd/main.go"
  - "home-operations/tuppr, 0.0.1 and 0.5.0: go.mod, charts/tuppr"
  - "kubernetes-sigs/controller-runtime v0.12.0, v0.14.5 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection (timings, lock, exit)"

components:
  controller:
    images: [home-operations/tuppr]
    flagParser: go
    election:
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: bea89bcd.home-operations.com}
      namespace: {default: (own)}
      # controller-runtime's defaults. There are no flags for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    reports:
      - {url: https://github.com/axeII/home-ops/pull/3612,
         setting: limits.memory, failed: 128Mi, what: OOM-killed}
