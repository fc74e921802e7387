title: Reloader
oldest: 1.0.42
newest: 1.4.21
sources:
  - "stakater/Reloader, every stable tag from v1.0.42: internal/pkg/{cmd,leadership,constants,options}, internal/pkg/util/util.go"
  - "stakater/Reloader, v1.0.52 and v1.4.21: deployments/kubernetes (image, liveness probe)"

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
