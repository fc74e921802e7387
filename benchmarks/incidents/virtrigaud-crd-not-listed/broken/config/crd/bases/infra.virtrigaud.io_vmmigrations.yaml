apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: vmmigrations.infra.virtrigaud.io
spec:
  group: infra.virtrigaud.io
  scope: Namespaced
  names:
    kind: VMMigration
    plural: vmmigrations
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
