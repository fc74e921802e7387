title: 1Password
oldest: 1.8.0
newest: 1.12.0
sources:
  - "1Password/onepassword-operator, every stable tag from v1.8.0: main.go, cmd/main.go"
  - "1Password/onepassword-operator, v1.8.0 and v1.12.0: go.mod, config/manager, config/connect"
  - "1Password/connect-helm-charts, chart 2.4.1: charts/connect (images, roles)"
  - "kubernetes-sigs/controller-runtime v0.12.0, v0.14.5 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection (timings, lock, exit)"

components:
  operator:
    images: [1password/onepassword-operator]
    flagParser: go
    election:
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: c26807fd.onepassword.com}
      namespace: {default: (own)}
      # controller-runtime's defaults. There are no flags for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    advice:
      leader-election/replicas-without-election: >-
        Election needs a role for leases, which the Helm chart lacks, and every replica still polls 1Password and updates
        Secrets. One replica is simpler.
  # The Connect server does not reconcile anything, and has a version line of its own.
  connect:
    role: agent
    images: [1password/connect-api, 1password/connect-sync]
