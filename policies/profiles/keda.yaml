title: KEDA
oldest: 2.10.0
newest: 2.20.2
sources:
  - "kedacore/charts, every published package from 2.10.0: docs/keda-*.tgz"
  - "kedacore/keda, every stable tag from v2.10.0: cmd/operator, cmd/adapter, cmd/webhooks, config/crd/bases"
  - "kedacore/keda v2.20.2: pkg/util/env_resolver.go, Makefile"
  - "kedacore/keda-docs a55c5d34: content/docs/{2.10,2.13,2.14,2.20}/operate/cluster.md (100m and 100Mi each)"
  - "kedacore/charts: README.md (publishers)"
  - "kedacore/keda, v2.10.0 and v2.20.2: cmd/operator/main.go (flag parser)"
  - "kedacore/keda, every tag from v2.10.0: cmd/operator/main.go; v2.13.0 and v2.20.2: pkg/util (the lock)"
  - "kedacore/keda, every stable tag from v2.10.0: cmd/{operator,webhooks}/main.go (health server)"

components:
  operator:
    images: [kedacore/keda, keda]
    health: {flag: --health-probe-bind-address, default: ":8081"}
    floor: &floor {cpu: 100m, memory: 100Mi}
    flagParser: pflag
    election:
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: operator.keda.sh, flag: --leader-election-id}
      namespace: {default: keda, env: POD_NAMESPACE}
      lease: {default: 15s, env: KEDA_OPERATOR_LEADER_ELECTION_LEASE_DURATION}
      renew: {default: 10s, env: KEDA_OPERATOR_LEADER_ELECTION_RENEW_DEADLINE}
      retry: {default: 2s, env: KEDA_OPERATOR_LEADER_ELECTION_RETRY_PERIOD}
    versions:
      <2.20.0:
        election:
          name: {flag: null}
      <2.13.0:
        election:
          namespace: {default: (own), env: null}
      # The metrics server parsed these, and the chart gives every container the same variables.
      <2.15.0:
        election:
          alsoReads:
            - KEDA_METRICS_LEADER_ELECTION_LEASE_DURATION
            - KEDA_METRICS_LEADER_ELECTION_RENEW_DEADLINE
            - KEDA_METRICS_LEADER_ELECTION_RETRY_PERIOD
  metrics-server:
    title: KEDA metrics server
    role: server
    images: [kedacore/keda-metrics-apiserver, keda-metrics-apiserver]
    floor: *floor
  webhooks:
    title: KEDA admission webhook
    role: server
    images: [kedacore/keda-admission-webhooks, keda-admission-webhooks]
    health: {flag: --health-probe-bind-address, default: ":8081"}
    floor: *floor

charts:
  keda:
    nicknames: [keda-operator, kedacore]
    publishers: [kedacore.github.io/charts, github.com/kedacore/charts]
    signature:
      - [image.keda]
      - [image.metricsApiServer]
      - [resources.metricServer]
      - [resources.operator, resources.webhooks]
      - [resources.operator, metricsServer]
      - [prometheus.metricServer]
      - [prometheus.operator, prometheus.webhooks]
      - [logging.metricServer]
      - [serviceAccount.metricServer]
      - [podDisruptionBudget.metricServer]
      - [podSecurityContext.metricServer]
      - [securityContext.metricServer]
      - [permissions.metricServer]
      - [podAnnotations.keda]
      - [podLabels.keda]
      - [extraArgs.keda]
      - [volumes.keda]
      - [podIdentity.azureWorkload]
      - [podIdentity.aws.irsa]
      - [podIdentity.gcp.gcpIAMServiceAccount]
      - [operator.replicaCount, metricsServer]
      - [metricsServer.useHostNetwork]
    ignored:
      # The chart falls back to these two only for a container whose own key is set to null.
      resources.requests: resources.operator.requests
      resources.limits: resources.operator.limits
      resources.keda: resources.operator
      resources.metricsServer: resources.metricServer
      resources.metricsApiServer: resources.metricServer
      resources.metricsAdapter: resources.metricServer
      resources.webhook: resources.webhooks
      operator.resources: resources.operator
      metricsServer.resources: resources.metricServer
      metricServer.resources: resources.metricServer
      webhooks.resources: resources.webhooks
      replicas: operator.replicaCount
      replicaCount: operator.replicaCount
      operator.replicas: operator.replicaCount
      metricsServer.replicas: metricsServer.replicaCount
      metricServer.replicaCount: metricsServer.replicaCount
      webhooks.replicas: webhooks.replicaCount
      livenessProbe: operator.livenessProbe
      readinessProbe: operator.readinessProbe
      metricServer.livenessProbe: metricsServer.livenessProbe
      metricServer.readinessProbe: metricsServer.readinessProbe
      operator.startupProbe: false
      metricsServer.startupProbe: false
      webhooks.startupProbe: false
      leaderElection: false
      operator.leaderElection: false
      operator.env: env
      operator.extraEnv: env
      extraEnv: env
      operator.extraArgs: extraArgs.keda
      extraArgs.operator: extraArgs.keda
    defaults: {crds: {install: true}}
    crds: {ship: templates, switch: [.crds.install]}
    versions:
      <2.12.0:
        ignored:
          livenessProbe: false
          readinessProbe: false
          operator.livenessProbe: false
          operator.readinessProbe: false
          metricsServer.livenessProbe: false
          metricsServer.readinessProbe: false
          metricServer.livenessProbe: false
          metricServer.readinessProbe: false
          webhooks.livenessProbe: false
          webhooks.readinessProbe: false

crds:
  groups: [keda.sh, eventing.keda.sh]
  repositories: [kedacore/keda]
  upstream: {paths: [config/crd/bases/*.yaml], since: 2.4.0}
  marker: {label: app.kubernetes.io/version}
  upgradeWith: the file keda-VERSION-crds.yaml of the operator's release
  needs:
    scaledobjects.keda.sh: v1alpha1
    scaledjobs.keda.sh: v1alpha1
    triggerauthentications.keda.sh: v1alpha1
    clustertriggerauthentications.keda.sh: v1alpha1
    cloudeventsources.eventing.keda.sh: v1alpha1
    clustercloudeventsources.eventing.keda.sh: v1alpha1
  versions:
    <2.16.0:
      needs: {clustercloudeventsources.eventing.keda.sh: null}
    <2.13.0:
      needs: {cloudeventsources.eventing.keda.sh: null}
