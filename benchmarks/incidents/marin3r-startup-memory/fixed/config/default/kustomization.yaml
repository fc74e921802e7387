apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: marin3r-system
namePrefix: marin3r-
bases:
  - ../rbac
  - ../manager
patchesStrategicMerge:
  - manager_auth_proxy_patch.yaml
