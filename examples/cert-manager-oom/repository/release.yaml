apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: cert-manager
  namespace: cert-manager
spec:
  interval: 1h
  chart:
    spec:
      chart: cert-manager
      version: v1.18.2
      sourceRef: {kind: HelmRepository, name: jetstack}
  values:
    crds:
      enabled: true
    resources:
      requests: {cpu: 100m, memory: 128Mi}
    webhook:
      resources:
        requests: {cpu: 100m, memory: 64Mi}
      livenessProbe: {timeoutSeconds: 5}
      readinessProbe: {timeoutSeconds: 5}
    cainjector:
      resources:
        requests: {cpu: 100m, memory: 256Mi}
        limits:
          memory: 512Mi
