clusterName: example
image:
  tag: v2.4.2
