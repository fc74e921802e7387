title: Cilium
oldest: 1.14.0
newest: 1.20.0
sources:
  - "cilium/charts: every archive from cilium-1.14.0.tgz to cilium-1.20.0.tgz"
  - "cilium/cilium 00e7447f: operator/pkg/gateway-api/cell.go"
  - "Untagged copies of cilium/cilium's source, of several ages: the operator's flags and election, option binding, the Gateway API's required kinds"
  - https://docs.cilium.io/en/stable/network/servicemesh/gateway-api/installation/
  - https://github.com/cilium/cilium/issues/32539
  - https://github.com/cilium/cilium/issues/44920
  - https://github.com/cilium/cilium/issues/45139
  - https://github.com/cilium/cilium/pull/46031
  - https://github.com/axeII/home-ops/pull/3790
  - "cilium/charts: README.md, .github/workflows/validate-cilium-chart.yaml (publishers)"
  - "cilium/cilium 18cde1cf, 22896163 and a9700377: operator/cmd/root.go (flag parser)"
  - https://github.com/cilium/cilium/pull/34817
  - https://github.com/rancher/rke2/issues/8839
  - https://github.com/agalue/LGTM-PoC/pull/69
  - "cilium/charts, cilium-1.20.0.tgz: values.yaml (suggested sizes)"

suggests:
  operator: {cpu: 100m, memory: 128Mi, memoryLimit: 1Gi, in: its chart's values}

components:
  operator:
    images: [cilium/operator-generic, cilium/operator-aws, cilium/operator-azure, cilium/operator-alibabacloud, cilium/operator]
    # The options go through Viper, whose order is the default one: flag, variable, ConfigMap.
    config: {flag: --config-dir, form: folder}
    flagParser: pflag
    election:
      default: true
      fatal: true
      lock: lease
      lease:
        default: 15s
        flag: --leader-election-lease-duration
        env: CILIUM_LEADER_ELECTION_LEASE_DURATION
        config: leader-election-lease-duration
      renew:
        default: 10s
        flag: --leader-election-renew-deadline
        env: CILIUM_LEADER_ELECTION_RENEW_DEADLINE
        config: leader-election-renew-deadline
      retry:
        default: 2s
        flag: --leader-election-retry-period
        env: CILIUM_LEADER_ELECTION_RETRY_PERIOD
        config: leader-election-retry-period
    versions:
      ">=1.20.0 <1.21.0":
        advice:
          crd/version-not-served: Cilium 1.20 documents the CRDs of Gateway API 1.6.
  agent:
    role: agent
    images: [cilium/cilium, cilium/cilium-envoy, cilium/startup-script]

charts:
  cilium:
    nicknames: [cilium-operator, cilium-cni]
    publishers: [helm.cilium.io, quay.io/cilium/charts, github.com/cilium/charts, github.com/cilium/cilium]
    oldest: 1.14.0
    newest: 1.20.0
    signature:
      - [kubeProxyReplacement]
      - [k8sServiceHost]
      - [rollOutCiliumPods]
      - [operator.rollOutPods]
      - [hubble.enabled]
      - [hubble.relay]
      - [hubble.ui]
      - [hubble.metrics]
      - [ipam.mode]
      - [ipam.operator]
      - [routingMode, ipam]
      - [tunnelProtocol]
      - [ipv4NativeRoutingCIDR]
      - [autoDirectNodeRoutes]
      - [bgpControlPlane]
      - [l2announcements]
      - [bpf.masquerade]
      - [cni.chainingMode]
      - [eni.enabled]
      - [socketLB]
      - [clustermesh]
      - [policyEnforcementMode]
    defaults:
      operator:
        enabled: true
        replicas: 2
        hostNetwork: true
        # Each published chart pins its own release's digests.
        image: {useDigest: true, genericDigest: pinned, awsDigest: pinned, azureDigest: pinned, alibabacloudDigest: pinned}
    # The root's resources, probes and extraArgs are the agent's, so they are not listed.
    ignored:
      replicas: operator.replicas
      replicaCount: operator.replicas
      operator.replicaCount: operator.replicas
      operator.livenessProbe: false
      operator.readinessProbe: false
      operator.startupProbe: false
      operator.leaderElection: false
      leaderElection: false
      operator.args: operator.extraArgs
      operator.extraConfig: extraConfig
    workloads:
      operator:
        name: cilium-operator
        container: cilium-operator
        if: operator.enabled
        # An override is a whole image reference, which leaves the version undecided.
        tag: [.operator.image.override, .operator.image.tag]
        digest:
          if: operator.image.useDigest && !(operator.image.override)
          then:
            - {if: eni.enabled, then: .operator.image.awsDigest}
            - {if: azure.enabled, then: .operator.image.azureDigest}
            - {if: alibabacloud.enabled, then: .operator.image.alibabacloudDigest}
            - .operator.image.genericDigest
        replicas: .operator.replicas
        priorityClassName: [.operator.priorityClassName, {if: enableCriticalPriorityClass != `false`, then: system-cluster-critical}]
        hostNetwork: .operator.hostNetwork
        resources: .operator.resources
        livenessProbe: {initialDelaySeconds: 60, periodSeconds: 10, timeoutSeconds: 3}
        readinessProbe: {initialDelaySeconds: 0, periodSeconds: 5, timeoutSeconds: 3, failureThreshold: 5}
        args: [{list: .operator.extraArgs}]
        env: [{list: .operator.extraEnv}]
        config: {merge: [{enable-gateway-api: .gatewayAPI.enabled}, .extraConfig]}
    versions:
      <1.16.0:
        workloads:
          operator: {hostNetwork: true}

crds:
  # The operator creates and updates the cilium.io CRDs itself.
  groups: []

features:
  gateway-api:
    component: operator
    switches: [{flag: --enable-gateway-api, config: enable-gateway-api}]
    checksOnce: true
    effect: The operator exits, or runs on without its Gateway controller.
    needs:
      gatewayclasses.gateway.networking.k8s.io: v1
      gateways.gateway.networking.k8s.io: v1
      httproutes.gateway.networking.k8s.io: v1
      grpcroutes.gateway.networking.k8s.io: v1
      tlsroutes.gateway.networking.k8s.io: v1
      referencegrants.gateway.networking.k8s.io: v1
      backendtlspolicies.gateway.networking.k8s.io: v1
    versions:
      <1.20.0:
        needs:
          tlsroutes.gateway.networking.k8s.io: null
          referencegrants.gateway.networking.k8s.io: v1beta1
          backendtlspolicies.gateway.networking.k8s.io: null
        # A CRD that lists this version without serving it stops the operator.
        uses: {tlsroutes.gateway.networking.k8s.io: v1alpha2}
      <1.16.0:
        needs:
          grpcroutes.gateway.networking.k8s.io: v1alpha2
          tlsroutes.gateway.networking.k8s.io: v1alpha2
      # For 1.14 only the GatewayClass, which its chart renders, is established.
      <1.15.0:
        uses: null
        needs:
          gatewayclasses.gateway.networking.k8s.io: v1beta1
          gateways.gateway.networking.k8s.io: null
          httproutes.gateway.networking.k8s.io: null
          grpcroutes.gateway.networking.k8s.io: null
          tlsroutes.gateway.networking.k8s.io: null
          referencegrants.gateway.networking.k8s.io: null
