apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - manager.yaml
images:
  - name: controller
    newName: quay.io/3scale/marin3r
    newTag: v0.6.0
