title: Kyverno
oldest: 1.10.0
newest: 1.19.0
sources:
  - "kyverno/kyverno, kyverno-chart-3.0.0 to kyverno-chart-3.9.0: charts/kyverno"
  - "kyverno/kyverno, v1.10.0 to v1.19.0: cmd/*/main.go, cmd/internal/flag.go, config/crds"
  - "kyverno/kyverno, v1.10.0 and v1.19.0: pkg/leaderelection/leaderelection.go, cmd/internal/setup.go"
  - "kyverno/kyverno: .github/workflows/helm-release.yaml, the history of the chart's README.md (publishers)"
  - "kyverno/kyverno, v1.10.0 and v1.19.0: cmd/internal/flag.go (flag parser)"
  - "kyverno/kyverno, v1.10.0 and v1.19.0: cmd/*/main.go, pkg/config (the lock)"
  - "kyverno/kyverno v1.19.0: charts/kyverno/values.yaml (suggested sizes)"

suggests:
  admission: {cpu: 100m, memory: 128Mi, in: its chart's values}
  background: &suggested {cpu: 100m, memory: 64Mi, in: its chart's values}
  cleanup: *suggested
  reports: *suggested

components:
  admission:
    title: Kyverno admission controller
    images: [kyverno/kyverno, kyverno]
    flagParser: go
    election: &election
      default: true
      fatal: true
      lock: lease
      name: {default: kyverno}
      namespace: {default: kyverno, env: KYVERNO_NAMESPACE}
      lease: {of: retry, times: 6}
      renew: {of: retry, times: 5}
      retry: {default: 2s, flag: --leaderElectionRetryPeriod}
    versions:
      # The process outlives its lease, as its other workers stop only on a signal.
      <1.12.4: &survives
        election: {fatal: false}
    reports:
      - {url: https://github.com/devantler-tech/platform/pull/2181,
         setting: limits.memory, failed: 384Mi, what: OOM-killed, scale: verifying image signatures}
  background:
    title: Kyverno background controller
    images: [kyverno/background-controller]
    flagParser: go
    election:
      <<: *election
      name: {default: kyverno-background-controller}
    versions:
      <1.12.4: *survives
    reports:
      - {url: https://github.com/redhat-appstudio/infra-deployments/pull/5845,
         setting: limits.memory, failed: 128Mi, what: OOM-killed}
  cleanup:
    title: Kyverno cleanup controller
    images: [kyverno/cleanup-controller]
    flagParser: go
    election:
      <<: *election
      name: {default: kyverno-cleanup-controller}
    versions:
      ">=1.12.0 <1.12.4": *survives
  reports:
    title: Kyverno reports controller
    images: [kyverno/reports-controller]
    flagParser: go
    election:
      <<: *election
      name: {default: kyverno-reports-controller}
    versions:
      ">=1.12.0 <1.12.4": *survives
    reports:
      - {url: https://github.com/kubermatic/kubermatic/issues/15666,
         setting: limits.memory, failed: 128Mi, what: OOM-killed}

charts:
  kyverno:
    publishers:
      [kyverno.github.io/kyverno, ghcr.io/kyverno/charts, nirmata.github.io/kyverno/helm-charts,
       github.com/kyverno/kyverno]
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
    defaults: {crds: {install: true}}
    crds: {ship: templates, switch: [.crds.install]}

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
