title: Crossplane
oldest: 1.12.0
newest: 2.3.4
sources:
  - "crossplane/crossplane, v1.12.0 to v2.3.4: cluster/charts/crossplane, cmd/crossplane/core, cmd/crossplane/rbac"
  - "crossplane/crossplane, v2.3.4: internal/initializer/crds.go"
  - "crossplane/crossplane: the history of the chart's README.md (publishers)"
  - "crossplane/crossplane, v1.12.0 and v2.3.4: cmd/crossplane/{core,rbac} (the lock)"
  - "crossplane/crossplane, every stable tag from v1.19.0: cmd/crossplane/core/core.go (health server)"
  - "crossplane/crossplane v2.3.4: cluster/charts/crossplane/values.yaml (suggested sizes)"

suggests:
  core: {cpu: 100m, memory: 256Mi, memoryLimit: 1Gi, in: its chart's values}
  rbac-manager: {cpu: 100m, memory: 256Mi, memoryLimit: 512Mi, in: its chart's values}

# There is no crds block. An init container applies the CRDs from the controller's own image at each start, so older
# ones in a cluster are replaced before the controller meets them.
components:
  core:
    title: Crossplane
    images: [crossplane/crossplane]
    argument: core
    health: {flag: --health-probe-port, env: HEALTH_PROBE_PORT, default: 8081}
    election:
      default: false
      switch: &switch {flag: --leader-election, aliases: [-l], env: LEADER_ELECTION}
      fatal: true
      lock: lease
      name: {default: crossplane-leader-election-core}
      namespace: {default: (own)}
      lease: {default: 60s}
      renew: {default: 50s}
      retry: {default: 2s}
    versions:
      <1.19.0:
        health: null
  rbac-manager:
    title: Crossplane RBAC manager
    images: [crossplane/crossplane]
    argument: rbac
    election:
      default: false
      switch: *switch
      fatal: true
      lock: lease
      name: {default: crossplane-leader-election-rbac}
      namespace: {default: (own)}
      # controller-runtime's defaults.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    reports:
      - {url: https://github.com/upbound/universal-crossplane/pull/265,
         setting: limits.memory, failed: 512Mi, what: OOM-killed, scale: many CRDs, outsized: true}

charts:
  crossplane:
    publishers: [charts.crossplane.io, github.com/crossplane/crossplane]
    signature:
      - [resourcesCrossplane]
      - [resourcesRBACManager]
      - [extraEnvVarsCrossplane]
      - [securityContextCrossplane]
      - [podSecurityContextCrossplane]
      - [rbacManager.deploy]
      - [rbacManager.leaderElection]
      - [rbacManager.skipAggregatedClusterRoles]
      - [provider.packages]
      - [provider.defaultActivations]
      - [configuration.packages]
      - [function.packages]
      - [packageCache.sizeLimit]
    ignored:
      resources: resourcesCrossplane
      resourcesRbacManager: resourcesRBACManager
      rbacManager.resources: resourcesRBACManager
      rbacManager.resourcesRBACManager: resourcesRBACManager
      replicaCount: replicas
      rbacManager.replicaCount: rbacManager.replicas
      extraArgs: args
      rbacManager.extraArgs: rbacManager.args
      livenessProbe: false
      readinessProbe: false
      startupProbe: false
      rbacManager.livenessProbe: false
      rbacManager.readinessProbe: false
      rbacManager.startupProbe: false
