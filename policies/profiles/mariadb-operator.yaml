title: MariaDB Operator
sources:
  - "mariadb-operator/mariadb-operator at 8970edf83: deploy/charts/mariadb-operator/values.yaml (suggested sizes)"

suggests:
  controller: &suggested {cpu: 10m, memory: 32Mi, in: its chart's values}
  webhook: *suggested
  cert-controller: *suggested

components: {}
