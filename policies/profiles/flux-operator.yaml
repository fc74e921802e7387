title: Flux Operator
oldest: 0.6.0
newest: 0.58.1
sources:
  - "controlplaneio-fluxcd/flux-operator, every stable tag from v0.6.0: cmd/operator/main.go, earlier cmd/main.go"
  - "controlplaneio-fluxcd/flux-operator v0.58.1: config (images)"
  - "fluxcd/pkg, each runtime/ tag that those releases use, from v0.94.0 to v0.111.0: runtime/leaderelection"
  - "kubernetes-sigs/controller-runtime, v0.16.3 and v0.23.0: pkg/manager/internal.go, pkg/leaderelection"
  - "controlplaneio-fluxcd/flux-operator, every stable tag from v0.6.0: the same main.go (health server)"

components:
  # With this flag it is only the web UI: it runs no controller and never elects.
  web:
    role: agent
    images: &images [controlplaneio-fluxcd/flux-operator]
    argument: --web-server-only
  web-with-value:
    role: agent
    images: *images
    argument: --web-server-only=true
  operator:
    title: Flux Operator
    images: *images
    # The second port is its web server's.
    health: {flag: --health-addr, default: ":8081", alsoOn: [9080]}
    flagParser: pflag
    election:
      default: true
      switch: {flag: --enable-leader-election}
      fatal: true
      lock: lease
      name: {default: flux-operator}
      namespace: {default: (own)}
      lease: {default: 35s, flag: --leader-election-lease-duration}
      renew: {default: 30s, flag: --leader-election-renew-deadline}
      retry: {default: 5s, flag: --leader-election-retry-period}
    versions:
      # These set the default before they bound the flag, which reset it.
      ">=0.39.0 <0.41.0":
        election: {default: false}
      <0.39.0:
        election:
          lease: {default: 15s, flag: null}
          renew: {default: 10s, flag: null}
          retry: {default: 2s, flag: null}
      <0.15.0:
        election: {default: false}
    reports:
      - {url: https://github.com/rwlove/home-ops/pull/12809,
         setting: limits.memory, failed: 256Mi, what: OOM-killed, scale: a burst of merges}
  mcp-server:
    role: agent
    images: [controlplaneio-fluxcd/flux-operator-mcp]
