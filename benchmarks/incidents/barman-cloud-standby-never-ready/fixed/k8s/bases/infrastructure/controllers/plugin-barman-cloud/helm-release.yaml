apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: plugin-barman-cloud
  namespace: cnpg-system
spec:
  interval: 10m
  timeout: 10m
  chart:
    spec:
      chart: plugin-barman-cloud
      version: 0.7.0
      sourceRef:
        kind: HelmRepository
        name: cloudnative-pg
  values:
    replicaCount: ${plugin_barman_cloud_replicas:=1}
