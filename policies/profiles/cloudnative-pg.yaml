title: CloudNativePG
oldest: 1.20.0
newest: 1.30.0
sources:
  - "cloudnative-pg/cloudnative-pg, every tag from v1.20.0 to v1.30.0: internal/cmd/manager/controller, config/crd/bases"
  - "cloudnative-pg/cloudnative-pg, v1.20.0, v1.23.0, v1.25.0 and v1.27.0 to v1.30.0: the watches in controllers and internal/controller"
  - "cloudnative-pg/charts, every tag from cloudnative-pg-v0.18.0 to v0.29.0: charts/cloudnative-pg"
  - "cloudnative-pg/charts: README.md, .github (publishers)"
  - "cloudnative-pg/cloudnative-pg, v1.20.0 and v1.30.0: cmd/manager/main.go (flag parser)"
  - "cloudnative-pg/cloudnative-pg, v1.20.0 and v1.30.0: internal/cmd/manager/controller/controller.go (the lock)"
  - "cloudnative-pg/charts cloudnative-pg-v0.29.0: charts/cloudnative-pg/values.yaml (suggested sizes)"

suggests:
  operator: {cpu: 100m, memory: 100Mi, in: its chart's values}

components:
  operator:
    images: [cloudnative-pg/cloudnative-pg, cloudnative-pg]
    # The same image also bootstraps database and pooler pods.
    argument: controller
    flagParser: pflag
    election:
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: db9c8771.cnpg.io}
      namespace: {default: (own)}
      format: seconds
      lease: {default: 15s, flag: --leader-lease-duration}
      renew: {default: 10s, flag: --leader-renew-deadline}
      retry: {default: 2s}
    reports:
      - {url: https://github.com/cloudnative-pg/cloudnative-pg/issues/7007,
         setting: startup.allowance, failed: 20s, what: killed by its probe, version: "1.25",
         scale: a node short of CPU}
      - {url: https://github.com/lsst-it/k8s-cookbook/pull/320,
         setting: limits.memory, failed: 128Mi, what: OOM-killed}
      - {url: https://github.com/cloudnative-pg/cloudnative-pg/issues/9659,
         setting: election.renew, failed: 10s, what: lost its lease, version: "1.28", scale: a large cluster,
         outsized: true}

charts:
  cloudnative-pg:
    nicknames: [cnpg, cnpg-operator, cloudnative-pg-operator]
    publishers: [cloudnative-pg.github.io/charts, ghcr.io/cloudnative-pg/charts, github.com/cloudnative-pg/charts]
    signature:
      - [monitoringQueriesConfigMap]
      - [monitoring.podMonitorEnabled]
      - [monitoring.grafanaDashboard.create, crds.create]
      - [config.clusterWide]
      - [config.data.INHERITED_ANNOTATIONS]
      - [config.data.INHERITED_LABELS]
      - [config.data.WATCH_NAMESPACE]
      - [config.data.ENABLE_INSTANCE_MANAGER_INPLACE_UPDATES]
      - [webhook.mutating.create, webhook.validating.create]
    ignored:
      replicas: replicaCount
      operator.resources: resources
      manager.resources: resources
      controller.resources: resources
      webhook.resources: resources
      # No right key for whole probes: under webhook, most of their fields are not read either.
      livenessProbe: false
      readinessProbe: false
      startupProbe: false
      webhook.livenessProbe.timeoutSeconds: false
      webhook.livenessProbe.periodSeconds: false
      webhook.livenessProbe.failureThreshold: false
      webhook.readinessProbe.timeoutSeconds: false
      webhook.readinessProbe.periodSeconds: false
      webhook.readinessProbe.failureThreshold: false
      webhook.startupProbe.timeoutSeconds: false
      webhook.startupProbe.initialDelaySeconds: false
      leaderElection: false
      extraArgs: additionalArgs
      args: additionalArgs
    defaults: {crds: {create: true}}
    crds: {ship: templates, switch: [.crds.create]}
    versions:
      <0.23.2:
        ignored:
          webhook.startupProbe: false
          webhook.startupProbe.timeoutSeconds: null
          webhook.startupProbe.initialDelaySeconds: null

crds:
  groups: [postgresql.cnpg.io]
  repositories: [cloudnative-pg/cloudnative-pg]
  upstream: {paths: [config/crd/bases/*.yaml], since: 1.18.0}
  # What the operator watches. Databases, publications and subscriptions are left to the database pods.
  needs:
    clusters.postgresql.cnpg.io: v1
    backups.postgresql.cnpg.io: v1
    scheduledbackups.postgresql.cnpg.io: v1
    poolers.postgresql.cnpg.io: v1
    imagecatalogs.postgresql.cnpg.io: v1
    clusterimagecatalogs.postgresql.cnpg.io: v1
    databaseroles.postgresql.cnpg.io: v1
  versions:
    <1.30.0:
      needs: {databaseroles.postgresql.cnpg.io: null}
    <1.23.0:
      needs: {imagecatalogs.postgresql.cnpg.io: null, clusterimagecatalogs.postgresql.cnpg.io: null}
