settings:
  clusterName: shop
  interruptionQueue: shop
controller:
  resources:
    requests:
      cpu: 1
      memory: 1Gi
