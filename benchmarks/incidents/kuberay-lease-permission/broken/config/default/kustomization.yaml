apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: ray-system
bases:
  - ../rbac
  - ../manager
  - namespace.yaml
images:
  - name: kuberay/operator
    newName: kuberay/operator
    newTag: nightly
