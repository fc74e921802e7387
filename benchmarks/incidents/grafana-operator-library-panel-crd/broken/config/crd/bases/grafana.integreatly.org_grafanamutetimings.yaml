apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: grafanamutetimings.grafana.integreatly.org
spec:
  group: grafana.integreatly.org
  scope: Namespaced
  names:
    kind: GrafanaMuteTiming
    plural: grafanamutetimings
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
