title: Grafana Operator
oldest: 5.4.2
newest: 5.24.0
sources:
  - "grafana/grafana-operator, every stable tag from v5.4.2: main.go"
  - "grafana/grafana-operator, v5.5.2 and v5.24.0: deploy/kustomize/base (images)"
  - "kubernetes-sigs/controller-runtime, v0.16.3 and v0.23.0: pkg/manager/internal.go, pkg/leaderelection"

components:
  operator:
    title: Grafana Operator
    images: [grafana/grafana-operator, grafana-operator/grafana-operator]
    # Its flags are parsed by kong, and the lock's name holds a hash of what it watches.
    election:
      default: false
      switch: {flag: --leader-elect, env: ENABLE_LEADER_ELECTION}
      fatal: true
      lock: lease
      namespace: {default: (own)}
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    versions:
      <5.21.0:
        flagParser: go
        election:
          switch: {env: null}
          name: {default: f75f3bba.integreatly.org}
