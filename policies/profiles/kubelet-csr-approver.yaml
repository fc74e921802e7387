title: kubelet-csr-approver
oldest: 1.0.1
newest: 1.2.14
sources:
  - "postfinance/kubelet-csr-approver, every stable tag from v1.0.1: internal/cmd/cmd.go"
  - "postfinance/kubelet-csr-approver, v1.0.1 and v1.2.14: charts, deploy (the image)"
  - "peterbourgon/ff v3.4.0: parse.go (each flag is also a variable, and the flag wins)"
  - "kubernetes-sigs/controller-runtime, v0.15.0 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection"

components:
  controller:
    title: kubelet-csr-approver
    images: [postfinance/kubelet-csr-approver, kubelet-csr-approver]
    flagParser: go
    election:
      default: false
      switch: {flag: -leader-election, env: LEADER_ELECTION}
      fatal: true
      lock: lease
      name: {default: kubelet-csr-approver}
      namespace: {default: (own)}
      # controller-runtime's defaults. There are no flags for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
