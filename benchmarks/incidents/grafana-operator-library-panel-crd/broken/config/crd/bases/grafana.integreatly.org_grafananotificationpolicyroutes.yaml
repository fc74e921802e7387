apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: grafananotificationpolicyroutes.grafana.integreatly.org
spec:
  group: grafana.integreatly.org
  scope: Namespaced
  names:
    kind: GrafanaNotificationPolicyRoute
    plural: grafananotificationpolicyroutes
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
