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

components:
  operator:
    title: prometheus-operator
    images: [prometheus-operator/prometheus-operator, prometheus-operator]
    election: none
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
    oldest: 48.0.0
    newest: 88.5.3
    installs:
      {48.0.0: 0.66.0, 49.0.0: 0.67.1, 51.0.0: 0.68.0, 53.0.0: 0.69.1, 55.0.0: 0.70.0, 56.0.0: 0.71.0, 56.0.5: 0.71.2,
       57.0.0: 0.72.0, 58.0.0: 0.73.0, 58.1.1: 0.73.1, 58.2.1: 0.73.2, 59.0.0: 0.74.0, 61.0.0: 0.75.0, 61.3.1: 0.75.1,
       61.4.0: 0.75.2, 62.0.0: 0.76.0, 62.5.0: 0.76.1, 65.0.0: 0.77.1, 65.5.0: 0.77.2, 66.0.0: 0.78.1, 66.2.2: 0.78.2,
       66.7.0: 0.79.0, 67.2.1: 0.79.1, 67.3.1: 0.79.2, 69.0.0: 0.80.0, 69.5.0: 0.80.1, 70.0.0: 0.81.0, 71.0.0: 0.82.0,
       72.4.0: 0.82.2, 74.0.0: 0.83.0, 76.0.0: 0.84.1, 77.0.0: 0.85.0, 78.0.0: 0.86.0, 78.3.2: 0.86.1, 79.3.0: 0.86.2,
       80.0.0: 0.87.0, 80.2.1: 0.87.1, 81.0.0: 0.88.0, 81.2.5: 0.88.1, 82.0.0: 0.89.0, 83.0.0: 0.90.1, 86.0.0: 0.91.0,
       87.0.0: 0.92.0, 87.4.0: 0.92.1, 88.0.0: 0.93.0, 88.4.0: 0.93.1}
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
    defaults:
      crds: {enabled: true, upgradeJob: {enabled: false}}
      prometheusOperator:
        enabled: true
        livenessProbe: &probe
          {enabled: true, initialDelaySeconds: 0, periodSeconds: 10, timeoutSeconds: 1, failureThreshold: 3, successThreshold: 1}
        readinessProbe: *probe
        admissionWebhooks:
          deployment:
            enabled: false
            replicas: 1
            livenessProbe: {<<: *probe, initialDelaySeconds: 30}
            readinessProbe: {<<: *probe, initialDelaySeconds: 5}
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
    crds: {ship: folder, switch: [.crds.enabled], upgradedIf: crds.upgradeJob.enabled}
    workloads:
      operator:
        name: kube-prometheus-stack-operator
        container: [.nameOverride, kube-prometheus-stack]
        if: prometheusOperator.enabled
        tag: .prometheusOperator.image.tag
        digest: .prometheusOperator.image.sha
        replicas: 1
        hostNetwork: .prometheusOperator.hostNetwork
        priorityClassName: .prometheusOperator.priorityClassName
        resources: .prometheusOperator.resources
        livenessProbe:
          if: prometheusOperator.livenessProbe.enabled
          then:
            from: .prometheusOperator.livenessProbe
            fields: &timings [initialDelaySeconds, periodSeconds, timeoutSeconds, failureThreshold, successThreshold]
        readinessProbe:
          if: prometheusOperator.readinessProbe.enabled
          then:
            from: .prometheusOperator.readinessProbe
            fields: *timings
      webhook:
        name: kube-prometheus-stack-operator-webhook
        container: prometheus-operator-admission-webhook
        if: prometheusOperator.enabled && prometheusOperator.admissionWebhooks.deployment.enabled
        tag: .prometheusOperator.admissionWebhooks.deployment.image.tag
        digest: .prometheusOperator.admissionWebhooks.deployment.image.sha
        replicas: .prometheusOperator.admissionWebhooks.deployment.replicas
        hostNetwork: .prometheusOperator.admissionWebhooks.deployment.hostNetwork
        priorityClassName: .prometheusOperator.admissionWebhooks.deployment.priorityClassName
        resources: .prometheusOperator.admissionWebhooks.deployment.resources
        livenessProbe:
          if: prometheusOperator.admissionWebhooks.deployment.livenessProbe.enabled
          then:
            from: .prometheusOperator.admissionWebhooks.deployment.livenessProbe
            fields: *timings
        readinessProbe:
          if: prometheusOperator.admissionWebhooks.deployment.readinessProbe.enabled
          then:
            from: .prometheusOperator.admissionWebhooks.deployment.readinessProbe
            fields: *timings
    versions:
      <68.4.0:
        crds: {upgradedIf: null}
      <61.7.2:
        defaults:
          prometheusOperator: {livenessProbe: null, readinessProbe: null}
        ignored: {prometheusOperator.livenessProbe: false, prometheusOperator.readinessProbe: false}
        workloads:
          operator: {livenessProbe: null, readinessProbe: null}
      <55.1.0:
        ignored:
          prometheusOperator.admissionWebhooks.replicas: false
          prometheusOperator.admissionWebhooks.livenessProbe: false
          prometheusOperator.admissionWebhooks.readinessProbe: false
          prometheusOperator.admissionWebhooks.deployment.replicaCount: false
        workloads: {webhook: null}
  prometheus-operator-crds:
    publishers:
      [prometheus-community.github.io/helm-charts, ghcr.io/prometheus-community/charts,
       github.com/prometheus-community/helm-charts]
    oldest: 4.0.0
    newest: 31.0.1
    installs:
      {4.0.0: 0.65.1, 4.0.2: 0.65.2, 5.0.0: 0.66.0, 5.1.0: 0.67.0, 6.0.0: 0.68.0, 7.0.0: 0.69.1, 8.0.0: 0.70.0,
       9.0.0: 0.71.0, 9.0.1: 0.71.2, 10.0.0: 0.72.0, 11.0.0: 0.73.0, 12.0.0: 0.74.0, 13.0.0: 0.75.0, 13.0.2: 0.75.2,
       14.0.0: 0.76.0, 15.0.0: 0.77.1, 16.0.0: 0.78.1, 16.0.1: 0.78.2, 17.0.0: 0.79.0, 17.0.1: 0.79.1, 17.0.2: 0.79.2,
       18.0.0: 0.80.0, 18.0.1: 0.80.1, 19.0.0: 0.81.0, 20.0.0: 0.82.0, 21.0.0: 0.83.0, 22.0.0: 0.84.0, 22.0.2: 0.84.1,
       23.0.0: 0.85.0, 24.0.0: 0.86.0, 24.0.1: 0.86.1, 24.0.2: 0.86.2, 25.0.0: 0.87.0, 25.0.1: 0.87.1, 26.0.0: 0.88.0,
       26.0.1: 0.88.1, 27.0.0: 0.89.0, 28.0.0: 0.90.0, 28.0.1: 0.90.1, 29.0.0: 0.91.0, 30.0.0: 0.92.0, 30.0.1: 0.92.1,
       31.0.0: 0.93.0, 31.0.1: 0.93.1}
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
