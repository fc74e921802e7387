replicaCount: 1
image:
  repository: ghcr.io/external-secrets/external-secrets
  tag: ''
leaderElect: true
rbac:
  create: true
resources: {}
