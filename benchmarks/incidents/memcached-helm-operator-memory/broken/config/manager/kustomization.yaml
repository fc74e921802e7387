apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - manager.yaml
images:
  - name: controller
    newName: quay.io/example-inc/memcached-operator
    newTag: v0.0.1
