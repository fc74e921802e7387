# An imaginary in-house operator, whose timings are whole seconds in variables.
title: Tenant operator
oldest: 1.0.0
newest: 2.3.0

components:
  manager:
    images: [platform/tenant-operator]
    floor: {cpu: 250m, memory: 256Mi}
    election:
      default: true
      fatal: true
      lock: lease
      format: seconds
      lease: {default: 15s, env: LEASE_SECONDS}
      renew: {default: 10s, env: RENEW_SECONDS}
      retry: {default: 2s}

charts:
  tenant-operator:
    oldest: 1.0.0
    newest: 2.3.0
    signature: [[tenants.defaultQuota]]
    defaults:
      replicas: 2
      probe: {timeoutSeconds: 1}
    ignored: {replicaCount: replicas}
    workloads:
      manager:
        name: tenant-operator
        container: manager
        tag: .image.tag
        replicas: .replicas
        priorityClassName: .priorityClassName
        resources: .resources
        livenessProbe: {initialDelaySeconds: 30, timeoutSeconds: .probe.timeoutSeconds}
        env: [{map: .env}]
