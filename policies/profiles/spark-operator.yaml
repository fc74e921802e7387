title: Spark Operator
sources:
  - "kubeflow/spark-operator at 38082f331: charts/spark-operator-chart/values.yaml (suggested sizes)"

suggests:
  controller: &suggested {cpu: 100m, memory: 300Mi, memoryLimit: 300Mi, in: its chart's values}
  webhook: *suggested

components: {}
