apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: infrastructure-controllers
  namespace: flux-system
spec:
  interval: 60m
  path: ./k8s/bases/infrastructure/controllers
  prune: true
  wait: true
  sourceRef:
    kind: OCIRepository
    name: flux-system
  timeout: 3m
  postBuild:
    substituteFrom:
      - kind: ConfigMap
        name: variables-cluster
