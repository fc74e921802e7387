apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: tenants}
spec:
  chart:
    spec: {chart: tenant-operator, version: 0.2.0}
  values:
    manager:
      resources: {requests: {cpu: 1}}
