title: Velero
sources:
  - "vmware-tanzu/helm-charts at 73466ca98: charts/velero/values.yaml (suggested sizes)"

suggests:
  velero: {cpu: 500m, memory: 128Mi, memoryLimit: 512Mi, in: its chart's values}

components: {}
