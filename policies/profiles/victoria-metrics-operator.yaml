title: VictoriaMetrics Operator
sources:
  - "VictoriaMetrics/helm-charts at 5823471ac: charts/victoria-metrics-operator/values.yaml (suggested sizes)"

suggests:
  operator: &suggested {cpu: 80m, memory: 120Mi, memoryLimit: 320Mi, in: its chart's values}
  victoria-metrics-operator: *suggested

components: {}
