title: Barman Cloud plugin
oldest: 0.1.0
newest: 0.14.0
sources:
  - "cloudnative-pg/plugin-barman-cloud, every stable tag from v0.1.0: internal/cmd/operator, internal/cnpgi/operator/manager.go"
  - "cloudnative-pg/plugin-barman-cloud, v0.1.0 and v0.14.0: go.mod, manifest.yaml; v0.14.0: cmd/manager/main.go"
  - "cloudnative-pg/charts, chart 0.7.0: charts/plugin-barman-cloud"
  - "kubernetes-sigs/controller-runtime v0.12.0, v0.14.5 and v0.24.1: pkg/manager/internal.go, pkg/leaderelection (timings, lock, exit)"
  - "cloudnative-pg/charts, charts 0.1.0 to 0.7.0: templates/deployment.yaml (readiness probe, strategy)"
  - "cloudnative-pg/charts at b21ad2dac: charts/plugin-barman-cloud/values.yaml (suggested sizes)"

suggests:
  controller: {cpu: 100m, memory: 100Mi, in: its chart's values}

components:
  controller:
    # The second name is the one in the repository's manifest.yaml.
    images: [cloudnative-pg/plugin-barman-cloud, cloudnative-pg/plugin-barman-cloud-testing]
    # Its gRPC server is a runnable that controller-runtime starts after the election.
    leaderOnly: {flag: --server-address}
    flagParser: pflag
    election:
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: 822e3f5c.cnpg.io}
      namespace: {default: (own)}
      # controller-runtime's defaults. There are no flags for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    advice:
      leader-election/timings-fixed: Only the leader serves port 9090, so a standby stays unready if its readiness probe asks that port.
