apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: traefik
  namespace: traefik
spec:
  interval: 1h
  chart:
    spec:
      chart: traefik
      version: 39.0.0
      sourceRef: {kind: HelmRepository, name: traefik}
  upgrade:
    crds: CreateReplace
  values:
    resources:
      requests: {cpu: 100m, memory: 128Mi}
    ports:
      web:
        redirections:
          entryPoint: {to: websecure, scheme: https}
