title: Kyverno
oldest: 1.10.0
newest: 1.19.0
sources:
  - "kyverno/kyverno, kyverno-chart-3.0.0 to kyverno-chart-3.9.0: charts/kyverno"
  - "kyverno/kyverno, v1.10.0 to v1.19.0: cmd/*/main.go, cmd/internal/flag.go, config/crds"
  - "kyverno/kyverno, v1.10.0 and v1.19.0: pkg/leaderelection/leaderelection.go, cmd/internal/setup.go"
  - "kyverno/kyverno: .github/workflows/helm-release.yaml, the history of the chart's README.md (publishers)"
  - "kyverno/kyverno, v1.10.0 and v1.19.0: cmd/internal/flag.go (flag parser)"

components:
  admission:
    title: Kyverno admission controller
    images: [kyverno/kyverno, kyverno]
    flagParser: go
    election: &election
      default: true
      fatal: true
      lock: lease
      lease: {of: retry, times: 6}
      renew: {of: retry, times: 5}
      retry: {default: 2s, flag: --leaderElectionRetryPeriod}
    versions:
      # The process outlives its lease, as its other workers stop only on a signal.
      <1.12.4: &survives
        election: {fatal: false}
  background:
    title: Kyverno background controller
    images: [kyverno/background-controller]
    flagParser: go
    election: *election
    versions:
      <1.12.4: *survives
  cleanup:
    title: Kyverno cleanup controller
    images: [kyverno/cleanup-controller]
    flagParser: go
    election: *election
    versions:
      ">=1.12.0 <1.12.4": *survives
  reports:
    title: Kyverno reports controller
    images: [kyverno/reports-controller]
    flagParser: go
    election: *election
    versions:
      ">=1.12.0 <1.12.4": *survives

charts:
  kyverno:
    publishers:
      [kyverno.github.io/kyverno, ghcr.io/kyverno/charts, nirmata.github.io/kyverno/helm-charts,
       github.com/kyverno/kyverno]
    oldest: 3.0.0
    newest: 3.9.0
    installs:
      {3.0.0: 1.10.0, 3.0.2: 1.10.1, 3.0.3: 1.10.2, 3.0.5: 1.10.3, 3.0.6: 1.10.4, 3.0.7: 1.10.5, 3.0.8: 1.10.6,
       3.0.9: 1.10.7, 3.1.0: 1.11.0, 3.1.1: 1.11.1, 3.1.2: 1.11.2, 3.1.3: 1.11.3, 3.1.4: 1.11.4, 3.1.5: 1.11.5,
       3.2.0: 1.12.0, 3.2.1: 1.12.1, 3.2.3: 1.12.2, 3.2.4: 1.12.3, 3.2.5: 1.12.4, 3.2.6: 1.12.5, 3.2.7: 1.12.6,
       3.2.9: 1.12.7, 3.3.0: 1.13.0, 3.3.3: 1.13.1, 3.3.4: 1.13.2, 3.3.5: 1.13.3, 3.3.6: 1.13.4, 3.3.8: 1.13.5,
       3.3.9: 1.13.6, 3.4.0: 1.14.0, 3.4.1: 1.14.1, 3.4.2: 1.14.2, 3.4.3: 1.14.3, 3.4.4: 1.14.4, 3.4.5: 1.14.5,
       3.5.0: 1.15.0, 3.5.1: 1.15.1, 3.5.2: 1.15.2, 3.5.3: 1.15.3, 3.6.0: 1.16.0, 3.6.1: 1.16.1, 3.6.2: 1.16.2,
       3.6.3: 1.16.3, 3.6.4: 1.16.4, 3.7.0: 1.17.0, 3.7.1: 1.17.1, 3.7.2: 1.17.2, 3.8.0: 1.18.0, 3.8.1: 1.18.1,
       3.8.2: 1.18.2, 3.9.0: 1.19.0}
    # The Vertical Pod Autoscaler's charts have an admissionController too.
    signature:
      - [admissionController.container.resources]
      - [admissionController.container.extraArgs]
      - [admissionController.initContainer]
      - [admissionController.rbac.clusterRole]
      - [backgroundController]
      - [cleanupController]
      - [reportsController]
      - [features.policyExceptions]
      - [features.backgroundScan]
      - [features.admissionReports]
      - [cleanupJobs.admissionReports]
      - [policyReportsCleanup]
    defaults:
      crds: {install: true}
      admissionController:
        container:
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 384Mi}
        livenessProbe: &liveness
          httpGet: {path: /health/liveness, port: 9443, scheme: HTTPS}
          initialDelaySeconds: 15
          periodSeconds: 30
          timeoutSeconds: 5
          failureThreshold: 2
          successThreshold: 1
        readinessProbe: &readiness
          httpGet: {path: /health/readiness, port: 9443, scheme: HTTPS}
          initialDelaySeconds: 5
          periodSeconds: 10
          timeoutSeconds: 5
          failureThreshold: 6
          successThreshold: 1
        startupProbe: &startup
          httpGet: {path: /health/liveness, port: 9443, scheme: HTTPS}
          initialDelaySeconds: 2
          periodSeconds: 6
          failureThreshold: 20
      backgroundController:
        enabled: true
        resources: &resources
          requests: {cpu: 100m, memory: 64Mi}
          limits: {memory: 128Mi}
      cleanupController:
        enabled: true
        resources: *resources
        livenessProbe: *liveness
        readinessProbe: *readiness
        startupProbe: *startup
      reportsController: {enabled: true, resources: *resources}
    ignored:
      resources: admissionController.container.resources
      replicaCount: admissionController.replicas
      replicas: admissionController.replicas
      extraArgs: admissionController.container.extraArgs
      livenessProbe: admissionController.livenessProbe
      readinessProbe: admissionController.readinessProbe
      startupProbe: admissionController.startupProbe
      admissionController.resources: admissionController.container.resources
      admissionController.extraArgs: admissionController.container.extraArgs
      admissionController.replicaCount: admissionController.replicas
      admissionController.container.replicas: admissionController.replicas
      admissionController.container.livenessProbe: admissionController.livenessProbe
      admissionController.container.readinessProbe: admissionController.readinessProbe
      admissionController.container.startupProbe: admissionController.startupProbe
      admissionController.leaderElection: false
      backgroundController.container.resources: backgroundController.resources
      backgroundController.container.extraArgs: backgroundController.extraArgs
      backgroundController.replicaCount: backgroundController.replicas
      backgroundController.livenessProbe: false
      backgroundController.readinessProbe: false
      backgroundController.startupProbe: false
      backgroundController.leaderElection: false
      cleanupController.container.resources: cleanupController.resources
      cleanupController.container.extraArgs: cleanupController.extraArgs
      cleanupController.replicaCount: cleanupController.replicas
      cleanupController.container.livenessProbe: cleanupController.livenessProbe
      cleanupController.container.readinessProbe: cleanupController.readinessProbe
      cleanupController.container.startupProbe: cleanupController.startupProbe
      cleanupController.leaderElection: false
      reportsController.container.resources: reportsController.resources
      reportsController.container.extraArgs: reportsController.extraArgs
      reportsController.replicaCount: reportsController.replicas
      reportsController.livenessProbe: false
      reportsController.readinessProbe: false
      reportsController.startupProbe: false
      reportsController.leaderElection: false
      leaderElection: false
    crds: {ship: templates, switch: [.crds.install]}
    workloads:
      admission:
        name: kyverno-admission-controller
        container: kyverno
        tag: .admissionController.container.image.tag
        replicas: {if: "!(admissionController.autoscaling.enabled)", then: .admissionController.replicas}
        hostNetwork: .admissionController.hostNetwork
        priorityClassName: [.admissionController.priorityClassName, .global.priorityClassName]
        resources: .admissionController.container.resources
        livenessProbe: .admissionController.livenessProbe
        readinessProbe: .admissionController.readinessProbe
        startupProbe: .admissionController.startupProbe
        ports: [https, metrics-port]
        args: [{map: .admissionController.container.extraArgs, empty: omit}]
        env: [{list: .global.extraEnvVars}, {list: .admissionController.container.extraEnvVars}]
      background:
        name: kyverno-background-controller
        container: controller
        if: backgroundController.enabled
        tag: .backgroundController.image.tag
        replicas: .backgroundController.replicas
        hostNetwork: .backgroundController.hostNetwork
        priorityClassName: [.backgroundController.priorityClassName, .global.priorityClassName]
        resources: .backgroundController.resources
        args: [{map: .backgroundController.extraArgs, empty: omit}]
        env: [{list: .global.extraEnvVars}, {list: .backgroundController.extraEnvVars}]
      cleanup:
        name: kyverno-cleanup-controller
        container: controller
        if: cleanupController.enabled
        tag: .cleanupController.image.tag
        replicas: .cleanupController.replicas
        hostNetwork: .cleanupController.hostNetwork
        priorityClassName: [.cleanupController.priorityClassName, .global.priorityClassName]
        resources: .cleanupController.resources
        livenessProbe: .cleanupController.livenessProbe
        readinessProbe: .cleanupController.readinessProbe
        startupProbe: .cleanupController.startupProbe
        ports: [https, metrics]
        args: [{map: .cleanupController.extraArgs, empty: omit}]
        env: [{list: .global.extraEnvVars}, {list: .cleanupController.extraEnvVars}]
      reports:
        name: kyverno-reports-controller
        container: controller
        if: reportsController.enabled
        tag: .reportsController.image.tag
        replicas: .reportsController.replicas
        hostNetwork: .reportsController.hostNetwork
        priorityClassName: [.reportsController.priorityClassName, .global.priorityClassName]
        resources: .reportsController.resources
        args: [{map: .reportsController.extraArgs, empty: omit}]
        env: [{list: .global.extraEnvVars}, {list: .reportsController.extraEnvVars}]
    versions:
      <3.8.0:
        workloads:
          admission: {priorityClassName: .admissionController.priorityClassName}
          background: {priorityClassName: .backgroundController.priorityClassName}
          cleanup: {priorityClassName: .cleanupController.priorityClassName}
          reports: {priorityClassName: .reportsController.priorityClassName}
      <3.4.3:
        workloads:
          admission: {replicas: .admissionController.replicas}
      <3.2.0:
        workloads:
          admission: {env: [{list: .admissionController.container.extraEnvVars}]}
          background: {env: [{list: .backgroundController.extraEnvVars}]}
          cleanup: {env: [{list: .cleanupController.extraEnvVars}]}
          reports: {env: [{list: .reportsController.extraEnvVars}]}
      <3.0.2:
        workloads:
          background: {env: null}
          cleanup: {env: null}
          reports: {env: null}

crds:
  # Kyverno also ships the policy reports of wgpolicyk8s.io, but so do other projects.
  groups: [kyverno.io, policies.kyverno.io, reports.kyverno.io]
  marker: {label: app.kubernetes.io/version, ofChart: kyverno}
  repositories: [kyverno/kyverno]
  upstream:
    paths: [config/crds/*.yaml]
    since: 1.10.0
    # The tag v1.15.20 is on a commit of 1.15.2.
    tags: 'v(?!1\.15\.20)(\d+\.\d+\.\d+)'
  # The admission controller checks for these at start.
  needs: {clusterpolicies.kyverno.io: v1, policies.kyverno.io: v1}
