title: Ceph CSI operator
oldest: 0.1.0
newest: 1.0.4
sources:
  - "ceph/ceph-csi-operator, every stable tag from v0.1.0: cmd/main.go"
  - "ceph/ceph-csi-operator v1.0.4: go.mod, deploy/all-in-one/install.yaml, deploy/charts/ceph-csi-operator"
  - "kubernetes-sigs/controller-runtime v0.12.0, v0.14.5 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection (timings, lock, exit)"
  - "ceph/ceph-csi-operator, every stable tag since the oldest: cmd/main.go and the chart (health server)"

components:
  # The leaderElection fields of Driver and OperatorConfig are for the drivers that it deploys, not for the operator.
  controller:
    images: [cephcsi/ceph-csi-operator]
    health: {flag: --health-probe-bind-address, default: ":8081"}
    flagParser: go
    election:
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: 0a62cc8a.ceph.io}
      namespace: {default: (own)}
      # controller-runtime's defaults. There are no flags for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
