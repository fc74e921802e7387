apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
images:
  - name: kcl-controller
    newName: ghcr.io/kcl-lang/flux-kcl-controller
    newTag: v0.1.0
