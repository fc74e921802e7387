title: Grafana Operator
oldest: 5.4.2
newest: 5.24.0
sources:
  - "grafana/grafana-operator, every stable tag from v5.4.2: main.go"
  - "grafana/grafana-operator, v5.5.2 and v5.24.0: deploy/kustomize/base (images)"
  - "kubernetes-sigs/controller-runtime, v0.16.3 and v0.23.0: pkg/manager/internal.go, pkg/leaderelection"
  - "grafana/grafana-operator, every stable tag since the oldest: main.go and the chart (health server)"

components:
  operator:
    title: Grafana Operator
    images: [grafana/grafana-operator, grafana-operator/grafana-operator]
    health: {flag: --health-probe-bind-address, default: ":8081"}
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
    reports:
      - {url: https://github.com/grafana/grafana-operator/pull/1231,
         setting: limits.memory, failed: 100Mi, what: OOM-killed, scale: 1 dashboard, holdsFor: <5.17.1}
      - {url: https://github.com/grafana/grafana-operator/issues/1255,
         setting: limits.memory, failed: 256Mi, cured: 512Mi, what: OOM-killed, version: 5.4.1, holdsFor: <5.17.1}
      - {url: https://github.com/grafana/grafana-operator/issues/1294,
         setting: startup.allowance, failed: 55s, cured: 100s, what: killed by its probe, version: 4.10.1,
         holdsFor: <5.0.0}
