apiVersion: helm.toolkit.fluxcd.io/v2beta2
kind: HelmRelease
metadata:
  name: victoria-metrics-operator
  namespace: monitoring
spec:
  interval: 1h
  chart:
    spec:
      chart: victoria-metrics-operator
      version: 0.30.3
      sourceRef:
        kind: HelmRepository
        name: victoriametrics
  values:
    serviceMonitor:
      enabled: false
