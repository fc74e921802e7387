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

components:
  operator:
    images: [kedacore/keda, keda]
    floor: &floor {cpu: 100m, memory: 100Mi}
    flagParser: pflag
    election:
      default: false
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      lease: {default: 15s, env: KEDA_OPERATOR_LEADER_ELECTION_LEASE_DURATION}
      renew: {default: 10s, env: KEDA_OPERATOR_LEADER_ELECTION_RENEW_DEADLINE}
      retry: {default: 2s, env: KEDA_OPERATOR_LEADER_ELECTION_RETRY_PERIOD}
    versions:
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
    floor: *floor

charts:
  keda:
    nicknames: [keda-operator, kedacore]
    publishers: [kedacore.github.io/charts, github.com/kedacore/charts]
    oldest: 2.10.0
    newest: 2.20.2
    installs:
      {2.10.0: 2.10.0, 2.10.2: 2.10.1, 2.11.0: 2.11.0, 2.11.1: 2.11.1, 2.11.2: 2.11.2, 2.12.0: 2.12.0, 2.12.1: 2.12.1,
       2.13.0: 2.13.0, 2.13.2: 2.13.1, 2.14.0: 2.14.0, 2.14.3: 2.14.1, 2.15.0: 2.15.0, 2.15.1: 2.15.1, 2.16.0: 2.16.0,
       2.16.1: 2.16.1, 2.17.0: 2.17.0, 2.17.1: 2.17.1, 2.17.2: 2.17.2, 2.17.3: 2.17.3, 2.18.0: 2.18.0, 2.18.1: 2.18.1,
       2.18.2: 2.18.2, 2.18.3: 2.18.3, 2.19.0: 2.19.0, 2.20.0: 2.20.0, 2.20.1: 2.20.1, 2.20.2: 2.20.2}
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
    defaults:
      crds: {install: true}
      resources:
        operator: &resources
          requests: {cpu: 100m, memory: 100Mi}
          limits: {cpu: 1, memory: 1000Mi}
        metricServer: *resources
        webhooks: *resources
      operator:
        name: keda-operator
        replicaCount: 1
        livenessProbe: &liveness {initialDelaySeconds: 25, periodSeconds: 10, timeoutSeconds: 1, failureThreshold: 3}
        readinessProbe: &readiness {initialDelaySeconds: 20, periodSeconds: 3, timeoutSeconds: 1, failureThreshold: 3}
      metricsServer:
        enabled: true
        replicaCount: 1
        livenessProbe: {initialDelaySeconds: 5, periodSeconds: 10, timeoutSeconds: 1, failureThreshold: 3}
        readinessProbe: {initialDelaySeconds: 5, periodSeconds: 3, timeoutSeconds: 1, failureThreshold: 3}
      webhooks:
        enabled: true
        name: keda-admission-webhooks
        replicaCount: 1
        livenessProbe: *liveness
        readinessProbe: *readiness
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
    crds: {ship: templates, switch: [.crds.install]}
    workloads:
      operator:
        name: keda-operator
        container: .operator.name
        tag: .image.keda.tag
        replicas: .operator.replicaCount
        hostNetwork: .operator.useHostNetwork
        priorityClassName: .priorityClassName
        resources: [.resources.operator, .resources]
        livenessProbe:
          from: .operator.livenessProbe
          fields: &timings [initialDelaySeconds, periodSeconds, timeoutSeconds, failureThreshold]
        readinessProbe: {from: .operator.readinessProbe, fields: *timings}
        args: [--leader-elect, {map: .extraArgs.keda}]
        env: [{list: .env}]
      metrics-server:
        if: metricsServer.enabled
        name: keda-operator-metrics-apiserver
        container: keda-operator-metrics-apiserver
        tag: .image.metricsApiServer.tag
        replicas: .metricsServer.replicaCount
        hostNetwork: .metricsServer.useHostNetwork
        priorityClassName: .priorityClassName
        resources: [.resources.metricServer, .resources]
        livenessProbe: {from: .metricsServer.livenessProbe, fields: *timings}
        readinessProbe: {from: .metricsServer.readinessProbe, fields: *timings}
      webhooks:
        if: webhooks.enabled
        name: keda-admission-webhooks
        container: .webhooks.name
        tag: .image.webhooks.tag
        replicas: .webhooks.replicaCount
        hostNetwork: .webhooks.useHostNetwork
        priorityClassName: .priorityClassName
        resources: [.resources.webhooks, .resources]
        livenessProbe: {from: .webhooks.livenessProbe, fields: *timings}
        readinessProbe: {from: .webhooks.readinessProbe, fields: *timings}
    versions:
      <2.20.0:
        workloads:
          metrics-server: {if: null}
      <2.18.2:
        workloads:
          operator: {hostNetwork: false}
      <2.14.0:
        defaults:
          resources:
            webhooks:
              requests: {cpu: 10m, memory: 10Mi}
              limits: {cpu: 50m, memory: 100Mi}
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
        workloads:
          operator: &fixed-probes
            livenessProbe: {from: null, fields: null, initialDelaySeconds: 25}
            readinessProbe: {from: null, fields: null, initialDelaySeconds: 20}
          metrics-server:
            livenessProbe: {from: null, fields: null, initialDelaySeconds: 5}
            readinessProbe: {from: null, fields: null, initialDelaySeconds: 5}
          webhooks: *fixed-probes
      <2.11.2:
        workloads:
          webhooks: {hostNetwork: .metricsServer.useHostNetwork}
      <2.11.0:
        workloads:
          webhooks: {hostNetwork: false}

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
