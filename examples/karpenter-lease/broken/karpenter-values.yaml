settings:
  clusterName: shop
  interruptionQueue: shop
controller:
  resources: {}
