alertmanagerAddress: http://alertmanager-operated.monitoring.svc:9093
tenancy:
  enabled: false
networkPolicy:
  enabled: true
  flavor: cilium
podMonitor:
  enabled: true
resources:
  limits:
    cpu: 200m
    memory: 64Mi
  requests:
    cpu: 10m
    memory: 32Mi
