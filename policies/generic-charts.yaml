# Charts that run whatever image their values name. Each block describes the newest version, and `versions` holds what
# differs in older ones. A path is written with dots, and `.` is the block itself.

# Source: bjw-s-labs/helm-charts, charts/library/common/templates.
app-template:
  publisher: bjw-s
  modelled: ">=1.0.0 <6.0.0"

  # From the top of the values.
  workloads: controllers
  podDefaults: defaultPodOptions
  podStrategy: defaultPodOptionsStrategy
  rawObjects: rawResources
  services: service
  configMaps: configMaps
  account: serviceAccount

  # From a workload's block.
  settings: .
  pod: pod
  containers: containers
  initContainers: initContainers
  containerDefaults: defaultContainerOptions
  containerStrategy: defaultContainerOptionsStrategy

  # By `type`. The other types run to completion.
  kinds: {deployment: Deployment, statefulset: StatefulSet, daemonset: DaemonSet}
  # The keys of a workload that change its name.
  renames: [nameOverride, forceRename, prefix, suffix]
  # The keys of a container that change its position.
  orders: [dependsOn, order]
  # Printed as they are written.
  containerFields: [resources, ports, restartPolicy, securityContext, lifecycle, workingDir]
  podFields: [hostNetwork, resources, priorityClassName, securityContext, nodeSelector, affinity, tolerations]

  versions:
    "<4.2.0":
      # A probe that is not `custom` is left out unless a Service of the workload has a port.
      probesNeedAPort: true
    "<4.0.0":
      hasOneAccount: true
      podStrategy: null
    "<3.4.0":
      containerDefaults: null
    ">=2.0.0 <3.0.0":
      # This workload's name has no suffix, even beside others.
      primary: main
      defaults:
        controllers:
          main:
            containers:
              main:
                order: 1
                probes: &probes
                  liveness: &probe
                    enabled: true
                    spec: {initialDelaySeconds: 0, periodSeconds: 10, timeoutSeconds: 1, failureThreshold: 3}
                  readiness: *probe
                  startup:
                    enabled: true
                    spec: {initialDelaySeconds: 0, periodSeconds: 5, timeoutSeconds: 1, failureThreshold: 30}
        service:
          main: {controller: main, ports: {http: {enabled: true}}}
    "<2.0.0":
      # The values are the one workload's block, and its main container's too.
      workloads: null
      containers: null
      initContainers: null
      podDefaults: null
      settings: controller
      pod: .
      # Containers in Kubernetes' own form, but for `env`.
      sidecars: [sidecars, additionalContainers]
      containerFields: [resources, securityContext, lifecycle]
      podFields: [hostNetwork, priorityClassName, nodeSelector, affinity, tolerations]
      defaults:
        probes: *probes
        service:
          main: {ports: {http: {enabled: true}}}
    "<1.3.0":
      sidecars: [additionalContainers]
