title: Kong Ingress Controller
sources:
  - "Kong/charts at e76b80031: charts/kong/values.yaml (suggested sizes)"

suggests:
  ingress-controller: {cpu: 50m, memory: 128Mi, memoryLimit: 256Mi, in: its chart's values}

components: {}
