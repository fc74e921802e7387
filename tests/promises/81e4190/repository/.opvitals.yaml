version: 1
select: [resources, probes, leader-election, crd, platform]
rules:
  probes/readiness-timeout-tight: off
  leader-election/timings-fixed: warning
  resources/cpu-limit-throttles:
    severity: error
    params: {minimum: 300m}
exclude: [vendor/, ours/]
charts:
  - {paths: [nodes/*.yaml], chart: karpenter@1.8.4}
controllers:
  - {match: backup-operator, floor: {cpu: 200m, memory: 128Mi}}
  - {match: unifi-controller, controller: false}
  - {match: billing/reconciler, controller: true}
clusters:
  staging: {paths: [staging/]}
  production: {paths: [prod/], installed: exports/production.yaml}
crdsManagedElsewhere: [cert-manager]
ignore:
  - {rule: probes/*, controller: cert-manager, paths: [staging/], reason: The vendor's values, expires: 2999-01-01}
policies: [ours]
