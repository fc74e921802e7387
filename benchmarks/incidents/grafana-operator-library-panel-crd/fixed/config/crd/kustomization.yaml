apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - bases/grafana.integreatly.org_grafanas.yaml
  - bases/grafana.integreatly.org_grafanadashboards.yaml
  - bases/grafana.integreatly.org_grafanadatasources.yaml
  - bases/grafana.integreatly.org_grafanafolders.yaml
  - bases/grafana.integreatly.org_grafanaalertrulegroups.yaml
  - bases/grafana.integreatly.org_grafanacontactpoints.yaml
  - bases/grafana.integreatly.org_grafananotificationpolicies.yaml
  - bases/grafana.integreatly.org_grafananotificationpolicyroutes.yaml
  - bases/grafana.integreatly.org_grafananotificationtemplates.yaml
  - bases/grafana.integreatly.org_grafanamutetimings.yaml
  - bases/grafana.integreatly.org_grafanalibrarypanels.yaml
