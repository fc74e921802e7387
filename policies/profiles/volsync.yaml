title: VolSync
oldest: 0.8.0
newest: 0.16.0
sources:
  - "backube/volsync, every stable tag from v0.8.0: main.go, cmd/main.go"
  - "backube/volsync, v0.8.0 and v0.16.0: helm/volsync, config/manager, bundle/manifests (the container's name)"
  - "perfectra1n/volsync, every stable tag from v0.15.32 to v0.17.11: main.go, cmd/main.go; v0.17.11: helm/volsync"
  - "kubernetes-sigs/controller-runtime, v0.15.0 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection"
  - "backube/volsync, every stable tag since the oldest: main.go, cmd/main.go and the chart (health server)"

components:
  controller:
    images: [backube/volsync]
    container: manager
    health: {flag: --health-probe-bind-address, default: ":8081"}
    flagParser: pflag
    election: &election
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: b95b3104.backube}
      namespace: {default: (own)}
      lease: {default: 137s}
      renew: {default: 107s}
      retry: {default: 26s}
  # The same election, with version numbers of its own.
  fork:
    title: VolSync (perfectra1n) controller
    images: [perfectra1n/volsync]
    container: manager
    oldest: 0.15.32
    newest: 0.17.11
    flagParser: pflag
    election: *election
