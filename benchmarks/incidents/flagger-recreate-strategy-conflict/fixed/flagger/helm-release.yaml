apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: flagger
  namespace: flagger-system
spec:
  interval: 2m
  timeout: 10m
  chart:
    spec:
      chart: flagger
      version: 1.43.0
      sourceRef:
        kind: HelmRepository
        name: flagger
  install:
    crds: CreateReplace
    remediation:
      retries: -1
  upgrade:
    crds: CreateReplace
    remediation:
      retries: -1
      remediateLastFailure: true
  values:
    meshProvider: gatewayapi:v1
    prometheus:
      install: false
    resources:
      limits:
        memory: 256Mi
      requests:
        cpu: 10m
        memory: 64Mi
  postRenderers:
    - kustomize:
        patches:
          - target:
              kind: Deployment
              name: flagger
            patch: |
              - op: replace
                path: /spec/strategy/type
                value: RollingUpdate
              - op: add
                path: /spec/strategy/rollingUpdate
                value:
                  maxSurge: 25%
                  maxUnavailable: 25%
