apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: memcached-operator-system
namePrefix: memcached-operator-
bases:
  - ../manager
patchesStrategicMerge:
  - manager_auth_proxy_patch.yaml
