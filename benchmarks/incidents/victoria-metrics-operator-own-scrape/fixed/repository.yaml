apiVersion: source.toolkit.fluxcd.io/v1beta2
kind: HelmRepository
metadata:
  name: victoriametrics
  namespace: monitoring
spec:
  url: https://victoriametrics.github.io/helm-charts/
  interval: 1h
