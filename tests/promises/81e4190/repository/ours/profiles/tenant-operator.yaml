title: Tenant operator
terms: [tenant]
oldest: 1.0.0
newest: 2.0.0
components:
  manager:
    images: [platform/tenant-operator]
    floor: {cpu: 250m, memory: 256Mi}
    params: {probes/liveness-timeout-tight: {recommended: 10}}
    waive: {probes/startup-allowance-short: It starts at once.}
    advice: {resources/requests-too-small: Ask the platform team.}
    election:
      default: true
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      format: seconds
      lease: {default: 15s, env: LEASE_SECONDS}
      renew: {of: lease, times: 0.5}
      retry: {default: 2s}
    versions:
      <1.5.0:
        election:
          lease: {env: null}
charts:
  tenant-operator:
    oldest: 0.1.0
    newest: 0.2.0
    installs: {0.1.0: 1.0.0, 0.2.0: 2.0.0}
    signature: [[tenants.domain]]
    defaults: {replicas: 1, resources: {requests: {cpu: 50m, memory: 64Mi}}}
    ignored: {manager.resources: resources}
    crds: {ship: folder}
    workloads:
      manager:
        name: tenant-operator
        container: manager
        replicas: .replicas
        resources: .resources
        livenessProbe: {timeoutSeconds: .probeTimeout}
        env: [{map: .env}]
crds:
  groups: [tenants.example.com]
  needs: {tenants.tenants.example.com: v1}
  usesIf: {flag: --gateway}
