title: Metrics Server
sources:
  - "kubernetes-sigs/metrics-server at 5ed5d3a2c: README.md (suggested sizes)"

suggests:
  metrics-server: {cpu: 100m, memory: 200Mi, in: "its README, for up to 100 nodes"}

components: {}
