title: Reloader
oldest: 1.0.42
newest: 1.4.21
sources:
  - "stakater/Reloader, every stable tag from v1.0.42: internal/pkg/{cmd,leadership,constants,options}, internal/pkg/util/util.go"
  - "stakater/Reloader, v1.0.52 and v1.4.21: deployments/kubernetes (image, liveness probe)"
  - "stakater/Reloader at 655a2b381: README.md (suggested sizes)"

suggests:
  controller: {cpu: 10m, memory: 128Mi, memoryLimit: 512Mi, in: its README}

components:
  controller:
    images: [stakater/reloader]
    advice:
      leader-election/timings-fixed: The exit comes from its liveness probe, which fails once the lease is lost.
    flagParser: pflag
    election:
      default: false
      switch: {flag: --enable-ha}
      # It stops its controllers for good and fails /live, so that the kubelet restarts it.
      fatal: true
      lock: lease
      name: {default: stakater-reloader-lock}
      # It refuses to start without this variable, which the chart sets to the pod's namespace.
      namespace: {env: POD_NAMESPACE}
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    reports:
      - {url: https://github.com/stakater/Reloader/issues/732,
         setting: limits.memory, failed: 128Mi, cured: 256Mi, what: OOM-killed, version: 1.0.121}
      - {url: https://github.com/stakater/Reloader/issues/252,
         setting: liveness.timeout, failed: 1s, what: killed by its probe, version: 0.0.95,
         scale: 979 Secrets and ConfigMaps}
      - {url: https://github.com/cozystack/cozystack/pull/3470,
         setting: startup.allowance, failed: 50s, what: killed by its probe,
         scale: a busy install with a 100m CPU limit}
