source: https://github.com/VictoriaMetrics/helm-charts/issues/1001
controller: victoria-metrics-operator (chart 0.30.3)
family: crd
form: Flux HelmRelease
origin: user report
cause: With serviceMonitor enabled the chart renders a VMServiceScrape, whose CRD the same release has yet to create, so the first install fails.
cure: serviceMonitor is disabled for the first install, which the reporter confirms; later they split the release in two.
field: values serviceMonitor.enabled
symptom: no matches for kind "VMServiceScrape" in version "operator.victoriametrics.com/v1beta1"; ensure CRDs are installed first
assumed: The report gives the chart version, release name, namespace and value. Flux is inferred from the reporter's follow-up, and the public chart repository is assumed.
written: model
labelled: model
