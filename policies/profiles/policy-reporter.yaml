title: Policy Reporter
sources:
  - "kyverno/policy-reporter at 4e5e05b8c: charts/policy-reporter/values.yaml (suggested sizes)"

suggests:
  policy-reporter: {cpu: 5m, memory: 75Mi, in: its chart's values}

components: {}
