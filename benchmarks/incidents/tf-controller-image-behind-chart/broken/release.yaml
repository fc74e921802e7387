apiVersion: source.toolkit.fluxcd.io/v1beta2
kind: HelmRepository
metadata:
  name: tf-controller
  namespace: flux-system
spec:
  url: oci://ghcr.io/weaveworks/charts
  type: oci
  interval: 1h
---
apiVersion: helm.toolkit.fluxcd.io/v2beta1
kind: HelmRelease
metadata:
  name: tf-controller
  namespace: flux-system
spec:
  interval: 1h
  chart:
    spec:
      chart: tf-controller
      version: 0.15.0
      sourceRef:
        kind: HelmRepository
        name: tf-controller
  install:
    crds: Create
  upgrade:
    crds: CreateReplace
  values:
    image:
      tag: v0.14.0
    runner:
      image:
        tag: v0.14.0
