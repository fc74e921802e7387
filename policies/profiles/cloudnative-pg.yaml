title: CloudNativePG
oldest: 1.20.0
newest: 1.30.0
sources:
  - "cloudnative-pg/cloudnative-pg, every tag from v1.20.0 to v1.30.0: internal/cmd/manager/controller, config/crd/bases"
  - "cloudnative-pg/cloudnative-pg, v1.20.0, v1.23.0, v1.25.0 and v1.27.0 to v1.30.0: the watches in controllers and internal/controller"
  - "cloudnative-pg/charts, every tag from cloudnative-pg-v0.18.0 to v0.29.0: charts/cloudnative-pg"
  - "cloudnative-pg/charts: README.md, .github (publishers)"
  - "cloudnative-pg/cloudnative-pg, v1.20.0 and v1.30.0: cmd/manager/main.go (flag parser)"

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
      format: seconds
      lease: {default: 15s, flag: --leader-lease-duration}
      renew: {default: 10s, flag: --leader-renew-deadline}
      retry: {default: 2s}

charts:
  cloudnative-pg:
    nicknames: [cnpg, cnpg-operator, cloudnative-pg-operator]
    publishers: [cloudnative-pg.github.io/charts, ghcr.io/cloudnative-pg/charts, github.com/cloudnative-pg/charts]
    oldest: 0.18.0
    newest: 0.29.0
    installs:
      {0.18.0: 1.20.0, 0.18.1: 1.20.1, 0.18.2: 1.20.2, 0.19.0: 1.21.0, 0.19.1: 1.21.1, 0.20.0: 1.22.0, 0.20.1: 1.22.1,
       0.20.2: 1.22.2, 0.21.0: 1.23.0, 0.21.2: 1.23.1, 0.21.5: 1.23.2, 0.21.6: 1.23.3, 0.22.0: 1.24.0, 0.22.1: 1.24.1,
       0.23.0: 1.25.0, 0.23.2: 1.25.1, 0.24.0: 1.26.0, 0.25.0: 1.26.1, 0.26.0: 1.27.0, 0.26.1: 1.27.1, 0.27.0: 1.28.0,
       0.27.1: 1.28.1, 0.28.0: 1.29.0, 0.28.1: 1.29.1, 0.29.0: 1.30.0}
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
    defaults:
      replicaCount: 1
      crds: {create: true}
      webhook:
        livenessProbe: {initialDelaySeconds: 3}
        readinessProbe: {initialDelaySeconds: 3}
        startupProbe: {failureThreshold: 6, periodSeconds: 5}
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
    crds: {ship: templates, switch: [.crds.create]}
    workloads:
      operator:
        name: cnpg-cloudnative-pg
        container: manager
        tag: .image.tag
        replicas: .replicaCount
        priorityClassName: .priorityClassName
        hostNetwork: .hostNetwork
        resources: .resources
        livenessProbe: {from: .webhook.livenessProbe, fields: [initialDelaySeconds], with: {httpGet: {path: /readyz}}}
        readinessProbe: {from: .webhook.readinessProbe, fields: [initialDelaySeconds], with: {httpGet: {path: /readyz}}}
        startupProbe: {from: .webhook.startupProbe, fields: [failureThreshold, periodSeconds], with: {httpGet: {path: /readyz}}}
        args: [--leader-elect, {list: .additionalArgs}]
        env: [{list: .additionalEnv}]
    versions:
      <0.23.2:
        defaults:
          webhook: {startupProbe: null}
        ignored:
          webhook.startupProbe: false
          webhook.startupProbe.timeoutSeconds: null
          webhook.startupProbe.initialDelaySeconds: null
        workloads:
          operator: {startupProbe: null}
      <0.21.6:
        workloads:
          operator: {hostNetwork: false}
      <0.21.4:
        workloads:
          operator: {env: null}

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
