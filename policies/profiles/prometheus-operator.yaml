title: prometheus-operator
oldest: 0.65.1
newest: 0.93.1
sources:
  - "prometheus-operator/prometheus-operator, v0.65.1 to v0.93.0: cmd/operator/main.go, example/prometheus-operator-crd"
  - "prometheus-operator/prometheus-operator, v0.65.1, v0.72.0 and v0.93.0: pkg"
  - "prometheus-operator/prometheus-operator, v0.93.0: Documentation/platform/troubleshooting.md"
  - "prometheus-community/helm-charts: charts/kube-prometheus-stack, 48.0.0 to 88.5.3"
  - "prometheus-community/helm-charts: charts/prometheus-operator-crds, 4.0.0 to 31.0.1"
  - "prometheus-community/helm-charts: both charts' README.md, .github/workflows (publishers)"
  - "prometheus-operator/prometheus-operator at 6adcebc50: example/rbac/prometheus-operator, example/admission-webhook (suggested sizes)"

suggests:
  operator: {cpu: 100m, memory: 100Mi, in: its example manifests}
  webhook: {cpu: 50m, memory: 50Mi, in: its example manifests}

components:
  operator:
    title: prometheus-operator
    images: [prometheus-operator/prometheus-operator, prometheus-operator]
    election: none
    reports:
      - {url: https://github.com/prometheus-operator/prometheus-operator/issues/5024,
         setting: limits.memory, failed: 200Mi, cured: 400Mi, what: OOM-killed, scale: a small cluster,
         holdsFor: <0.64.0}
  webhook:
    title: prometheus-operator admission webhook
    role: server
    images: [prometheus-operator/admission-webhook]

charts:
  kube-prometheus-stack:
    nicknames: [kps, prometheus-stack, kube-prom-stack, prom-stack, prometheus-operator]
    publishers:
      [prometheus-community.github.io/helm-charts, ghcr.io/prometheus-community/charts,
       github.com/prometheus-community/helm-charts]
    signature:
      - [prometheus.prometheusSpec]
      - [alertmanager.alertmanagerSpec]
      - [thanosRuler.thanosRulerSpec]
      - [prometheusOperator.resources]
      - [prometheusOperator.admissionWebhooks]
      - [prometheusOperator.prometheusConfigReloader]
      - [prometheusOperator.kubeletService]
      - [prometheusOperator, alertmanager, grafana]
      - [cleanPrometheusOperatorObjectNames]
    ignored:
      resources: prometheusOperator.resources
      operator.resources: prometheusOperator.resources
      prometheus-operator.resources: prometheusOperator.resources
      prometheusOperator.replicas: false
      prometheusOperator.replicaCount: false
      prometheusOperator.leaderElection: false
      prometheusOperator.startupProbe: false
      prometheusOperator.admissionWebhooks.replicas: prometheusOperator.admissionWebhooks.deployment.replicas
      prometheusOperator.admissionWebhooks.livenessProbe: prometheusOperator.admissionWebhooks.deployment.livenessProbe
      prometheusOperator.admissionWebhooks.readinessProbe: prometheusOperator.admissionWebhooks.deployment.readinessProbe
      prometheusOperator.admissionWebhooks.deployment.replicaCount: prometheusOperator.admissionWebhooks.deployment.replicas
      prometheusOperator.admissionWebhooks.deployment.startupProbe: false
    defaults: {crds: {enabled: true}}
    crds: {ship: folder, switch: [.crds.enabled], upgradedIf: crds.upgradeJob.enabled}
    versions:
      <68.4.0:
        crds: {upgradedIf: null}
      <61.7.2:
        ignored: {prometheusOperator.livenessProbe: false, prometheusOperator.readinessProbe: false}
      <55.1.0:
        ignored:
          prometheusOperator.admissionWebhooks.replicas: false
          prometheusOperator.admissionWebhooks.livenessProbe: false
          prometheusOperator.admissionWebhooks.readinessProbe: false
          prometheusOperator.admissionWebhooks.deployment.replicaCount: false
  prometheus-operator-crds:
    publishers:
      [prometheus-community.github.io/helm-charts, ghcr.io/prometheus-community/charts,
       github.com/prometheus-community/helm-charts]
    crds: {ship: templates}

crds:
  groups: [monitoring.coreos.com]
  marker: {annotation: operator.prometheus.io/version}
  repositories: [prometheus-operator/prometheus-operator]
  upstream: {paths: [example/prometheus-operator-crd/*.yaml], since: 0.60.0}
  upgradeWith: the chart prometheus-operator-crds, or kubectl apply --server-side of the release's CRDs
  versions:
    # Later releases leave out each controller whose CRD is absent, so no single CRD is needed.
    <0.73.0:
      needs:
        prometheuses.monitoring.coreos.com: v1
        alertmanagers.monitoring.coreos.com: v1
        thanosrulers.monitoring.coreos.com: v1
        servicemonitors.monitoring.coreos.com: v1
        podmonitors.monitoring.coreos.com: v1
        probes.monitoring.coreos.com: v1
        prometheusrules.monitoring.coreos.com: v1
        alertmanagerconfigs.monitoring.coreos.com: v1alpha1
