title: Cluster Autoscaler
oldest: 1.23.0
newest: 1.36.1
sources:
  - "kubernetes/autoscaler, cluster-autoscaler-1.23.0 to 1.36.1: cluster-autoscaler/main.go, cluster-autoscaler/FAQ.md"
  - "kubernetes/autoscaler, every tag from cluster-autoscaler-chart-9.21.0 to 9.59.0: charts/cluster-autoscaler, later under cluster-autoscaler/"
  - "kubernetes/autoscaler cluster-autoscaler-1.36.1: cluster-autoscaler/cloudprovider/aws/examples"
  - "kubernetes/autoscaler: the chart's README.md (publishers)"
  - "kubernetes/autoscaler, cluster-autoscaler-1.24.0 and 1.36.1: main.go, component-base's InitFlags (flag parser)"
  - "kubernetes/autoscaler, each minor release from cluster-autoscaler-1.23.0: cluster-autoscaler/main.go (the lock)"
  - "kubernetes/autoscaler at 55c37cd5e: cluster-autoscaler/cloudprovider/aws/examples (suggested sizes)"

suggests:
  controller: {cpu: 100m, memory: 600Mi, memoryLimit: 600Mi, in: its example manifests for AWS}

components:
  controller:
    title: Cluster Autoscaler
    images: [autoscaling/cluster-autoscaler, cluster-autoscaler, cluster-autoscaler-amd64, cluster-autoscaler-arm64]
    # No floor: upstream's one core is for large clusters only, and its examples request 100m.
    advice:
      resources/requests-missing: In a large cluster, upstream asks for a whole CPU.
    # The limit in upstream's AWS example.
    params:
      resources/memory-limit-too-small: {recommended: 600Mi}
    flagParser: pflag
    election:
      default: true
      switch: {flag: --leader-elect}
      fatal: true
      lock: lease
      name: {default: cluster-autoscaler, flag: --leader-elect-resource-name}
      # It accepts --leader-elect-resource-namespace and does not use it.
      namespace: {default: kube-system, flag: --namespace}
      lease: {default: 15s, flag: --leader-elect-lease-duration}
      renew: {default: 10s, flag: --leader-elect-renew-deadline}
      retry: {default: 2s, flag: --leader-elect-retry-period}
    reports:
      - {url: https://github.com/kubermatic/kubeone/issues/2975,
         setting: limits.memory, failed: 300Mi, cured: 600Mi, what: OOM-killed}
      - {url: https://github.com/kubernetes/autoscaler/issues/7873,
         setting: limits.memory, failed: 600M, what: OOM-killed, version: 1.26.2, scale: 340 nodes, outsized: true}

charts:
  cluster-autoscaler:
    nicknames: [aws-cluster-autoscaler]
    publishers: [kubernetes.github.io/autoscaler, github.com/kubernetes/autoscaler]
    oldest: 9.21.0
    newest: 9.59.0
    # By the default image tag, which in 9.54.0 to 9.55.0 is behind the chart's appVersion.
    installs:
      {9.21.0: 1.23.0, 9.25.0: 1.24.0, 9.28.0: 1.26.2, 9.29.0: 1.27.1, 9.29.1: 1.27.2, 9.34.0: 1.28.2, 9.35.0: 1.29.0,
       9.37.0: 1.30.0, 9.38.0: 1.31.0, 9.45.0: 1.32.0, 9.47.0: 1.33.0, 9.52.0: 1.34.1, 9.53.0: 1.34.2,
       9.55.1: 1.35.0}
    signature:
      - [autoDiscovery.clusterName]
      - [autoDiscovery.tags]
      - [autoDiscovery.labels, cloudProvider]
      - [autoDiscovery.namespace, cloudProvider]
      - [autoscalingGroups]
      - [autoscalingGroupsnamePrefix]
      - [expanderPriorities]
      - [clusterAPIMode]
      - [magnumClusterName]
      - [azureVMType]
      - [extraArgs.expander]
      - [extraArgs.balance-similar-node-groups]
      - [extraArgs.skip-nodes-with-local-storage]
      - [extraArgs.skip-nodes-with-system-pods]
      - [extraArgs.scale-down-unneeded-time]
      - [extraArgs.scale-down-delay-after-add]
      - [extraArgs.scale-down-utilization-threshold]
    defaults:
      cloudProvider: aws
      replicaCount: 1
      priorityClassName: system-cluster-critical
      hostNetwork: false
    ignored:
      replicas: replicaCount
      deployment.replicas: replicaCount
      deployment.resources: resources
      controller.resources: resources
      livenessProbe: false
      readinessProbe: false
      startupProbe: false
      leaderElection: false
      leaderElect: extraArgs.leader-elect
      args: extraArgs
    workloads:
      # The chart renders this only with a discovery setting, but that is often passed with --set.
      controller:
        name: cluster-autoscaler-aws-cluster-autoscaler
        container: [.nameOverride, {if: cloudProvider == 'aws', then: aws-cluster-autoscaler}, cluster-autoscaler]
        tag: .image.tag
        replicas: .replicaCount
        priorityClassName: .priorityClassName
        hostNetwork: .hostNetwork
        resources: .resources
        livenessProbe: {httpGet: {port: 8085}}
        args:
          - {map: .extraArgs, cut: _}
          # Only when in use, so that cures go to extraArgs, which every version reads.
          - {list: .customArgs, if: customArgs}
        env: [{map: .extraEnv}]
    versions:
      <9.44.0:
        ignored: {customArgs: extraArgs}
        workloads:
          controller:
            args: [{map: .extraArgs, cut: _}]
      <9.26.0:
        defaults: {hostNetwork: null}
        workloads:
          controller: {hostNetwork: null}
