apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - cloudnative-pg/helm-repository.yaml
  - plugin-barman-cloud/helm-release.yaml
