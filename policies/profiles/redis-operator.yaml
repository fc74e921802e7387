title: Redis Operator
oldest: 0.15.1
newest: 0.26.0
sources:
  - "OT-CONTAINER-KIT/redis-operator, every stable tag from v0.15.1: main.go, cmd, internal/cmd/manager, go.mod"
  - "OT-CONTAINER-KIT/redis-operator, the same tags: charts/redis-operator/values.yaml, config/manager (images)"
  - "kubernetes-sigs/controller-runtime v0.11.0, v0.11.2, v0.12.0 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection (timings, lock, exit)"
  - "OT-CONTAINER-KIT/redis-operator, every stable tag since the oldest: main.go, cmd/manager, internal/cmd/manager and the chart (health server)"

components:
  controller:
    images: [opstree/redis-operator, ot-container-kit/redis-operator/redis-operator]
    health: {flag: --health-probe-bind-address, default: ":8081"}
    flagParser: pflag
    election:
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: 6cab913b.redis.opstreelabs.in}
      namespace: {default: (own)}
      # controller-runtime's defaults. There are no flags for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    versions:
      <0.20.0:
        flagParser: go
      # controller-runtime 0.11 holds a ConfigMap and a Lease.
      <0.16.0:
        election: {lock: any}
