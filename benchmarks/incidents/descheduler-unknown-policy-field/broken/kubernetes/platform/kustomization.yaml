apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - helm-charts.yaml
namespace: flux-system
generatorOptions:
  disableNameSuffixHash: true
configMapGenerator:
  - name: platform-values
    files:
      - descheduler.yaml=charts/descheduler.yaml
