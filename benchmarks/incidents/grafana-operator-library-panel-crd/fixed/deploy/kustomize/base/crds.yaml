apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: grafanas.grafana.integreatly.org
spec:
  group: grafana.integreatly.org
  scope: Namespaced
  names:
    kind: Grafana
    plural: grafanas
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: grafanadashboards.grafana.integreatly.org
spec:
  group: grafana.integreatly.org
  scope: Namespaced
  names:
    kind: GrafanaDashboard
    plural: grafanadashboards
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: grafanadatasources.grafana.integreatly.org
spec:
  group: grafana.integreatly.org
  scope: Namespaced
  names:
    kind: GrafanaDatasource
    plural: grafanadatasources
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: grafanafolders.grafana.integreatly.org
spec:
  group: grafana.integreatly.org
  scope: Namespaced
  names:
    kind: GrafanaFolder
    plural: grafanafolders
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: grafanaalertrulegroups.grafana.integreatly.org
spec:
  group: grafana.integreatly.org
  scope: Namespaced
  names:
    kind: GrafanaAlertRuleGroup
    plural: grafanaalertrulegroups
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: grafanacontactpoints.grafana.integreatly.org
spec:
  group: grafana.integreatly.org
  scope: Namespaced
  names:
    kind: GrafanaContactPoint
    plural: grafanacontactpoints
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: grafananotificationpolicies.grafana.integreatly.org
spec:
  group: grafana.integreatly.org
  scope: Namespaced
  names:
    kind: GrafanaNotificationPolicy
    plural: grafananotificationpolicies
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
---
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
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: grafananotificationtemplates.grafana.integreatly.org
spec:
  group: grafana.integreatly.org
  scope: Namespaced
  names:
    kind: GrafanaNotificationTemplate
    plural: grafananotificationtemplates
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
---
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
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: grafanalibrarypanels.grafana.integreatly.org
spec:
  group: grafana.integreatly.org
  scope: Namespaced
  names:
    kind: GrafanaLibraryPanel
    plural: grafanalibrarypanels
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
