title: Trivy Operator
oldest: 0.16.0
newest: 0.32.0
sources:
  - "aquasecurity/trivy-operator, every stable tag from v0.16.0: pkg/operator/operator.go, pkg/operator/etc/config.go"
  - "aquasecurity/trivy-operator, v0.16.0, v0.22.0 and v0.32.0: deploy/static; v0.32.0: deploy/helm (images)"
  - "kubernetes-sigs/controller-runtime, v0.15.0 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection"
  - "aquasecurity/trivy-operator, every stable tag from v0.16.0: pkg/operator/etc/config.go (health server)"

components:
  operator:
    title: Trivy Operator
    images: [aquasec/trivy-operator, aquasecurity/trivy-operator]
    health: {env: OPERATOR_HEALTH_PROBE_BIND_ADDRESS, default: ":9090"}
    election:
      default: false
      switch: {env: OPERATOR_LEADER_ELECTION_ENABLED}
      fatal: true
      lock: lease
      name: {default: trivyoperator-lock, env: OPERATOR_LEADER_ELECTION_ID}
      # It has no default, and does not start without the variable.
      namespace: {env: OPERATOR_NAMESPACE}
      # controller-runtime's defaults. There are no variables for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    reports:
      - {url: https://github.com/rwlove/home-ops/pull/14212,
         setting: limits.memory, failed: 256Mi, what: OOM-killed, scale: 117 vulnerability reports}
      - {url: https://github.com/Tanguille/cluster/pull/5030,
         setting: limits.memory, failed: 512Mi, what: OOM-killed}
  # The scanner's database server, which the chart can add.
  trivy-server:
    role: agent
    images: [aquasec/trivy, aquasecurity/trivy]
    container: trivy-server
