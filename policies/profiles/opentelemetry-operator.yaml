title: OpenTelemetry Operator
oldest: 0.86.0
newest: 0.158.0
sources:
  - "open-telemetry/opentelemetry-operator, every stable tag from v0.86.0: main.go, internal/config, internal/operator, cmd/operator"
  - "open-telemetry/opentelemetry-operator v0.158.0: cmd/webhook, .github/workflows/publish-images.yaml (images)"
  - "kubernetes-sigs/controller-runtime, v0.16.3 and v0.23.0: pkg/manager/internal.go, pkg/leaderelection"
  - "open-telemetry/opentelemetry-helm-charts at dd5665c06: charts/opentelemetry-operator/values.yaml (suggested sizes)"

suggests:
  operator: {cpu: 100m, memory: 64Mi, in: its chart's values}

components:
  webhook:
    role: server
    images: &images [opentelemetry-operator/opentelemetry-operator, otel/opentelemetry-operator]
    argument: webhook-server
  operator:
    title: OpenTelemetry Operator
    images: *images
    config: {flag: --config-file, form: file}
    flagParser: pflag
    election:
      default: false
      switch: {flag: --enable-leader-election, env: ENABLE_LEADER_ELECTION, config: enable-leader-election}
      fatal: true
      lock: lease
      name: {default: 9f7554c3.opentelemetry.io}
      namespace: {default: (own)}
      lease: {default: 137s}
      renew: {default: 107s}
      retry: {default: 26s}
    versions:
      ">=0.129.1 <0.154.0":
        flagParser: null
        waive:
          leader-election/setting-unsupported: This version ignores flags that it does not know.
      <0.129.1:
        election:
          switch: {env: null, config: null}
    reports:
      - {url: https://github.com/open-telemetry/opentelemetry-helm-charts/issues/1757,
         setting: limits.memory, failed: 128Mi, what: OOM-killed}
      - {url: https://github.com/open-telemetry/opentelemetry-operator/issues/1191,
         setting: limits.memory, failed: 256Mi, cured: 700M, what: OOM-killed, scale: large clusters, outsized: true}

charts:
  opentelemetry-operator:
    workloads:
      manager: {config: .manager.config}
