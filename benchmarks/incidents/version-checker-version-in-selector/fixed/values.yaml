replicaCount: 1
image:
  repository: quay.io/jetstack/version-checker
  tag: null
versionChecker:
  imageCacheTimeout: 30m
  metricsServingAddress: 0.0.0.0:8080
