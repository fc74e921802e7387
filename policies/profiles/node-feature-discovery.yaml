title: Node Feature Discovery
oldest: 0.14.0
newest: 0.19.0
sources:
  - "kubernetes-sigs/node-feature-discovery, every stable tag from v0.14.0: cmd/nfd-master, cmd/nfd-gc, pkg/nfd-master/nfd-master.go, pkg/nfd-gc/nfd-gc.go"
  - "kubernetes-sigs/node-feature-discovery, v0.14.0 and v0.19.0: deployment/base, deployment/helm (commands)"

# One image serves all roles. The chart and the plain manifests name the containers differently, but not the commands.
components:
  master:
    images: &images [nfd/node-feature-discovery, node-feature-discovery]
    argument: nfd-master
    flagParser: go
    election:
      default: false
      switch: {flag: -enable-leader-election}
      fatal: true
      lock: lease
      name: {default: nfd-master.nfd.kubernetes.io}
      namespace: {default: (own)}
      # They are 15s, 10s and 2s unless leaderElection.leaseDuration, .renewDeadline and .retryPeriod are set in
      # /etc/kubernetes/node-feature-discovery/nfd-master.conf. No flag names that file, so a profile cannot follow it.
      lease: unknown
      renew: unknown
      retry: unknown
  gc:
    title: Node Feature Discovery garbage collector
    images: *images
    argument: nfd-gc
    # It never elects. It only deletes stale objects, so a second replica does no harm.
    election: unknown
    reports:
      - {url: https://github.com/NVIDIA/gpu-operator/issues/1049,
         setting: limits.memory, failed: 1Gi, what: OOM-killed, scale: over 400 nodes, outsized: true}
  worker:
    role: agent
    images: *images
    argument: nfd-worker
  topology-updater:
    role: agent
    images: *images
    argument: nfd-topology-updater
