title: Envoy Gateway
oldest: 1.1.0
newest: 1.9.0
sources:
  - "envoyproxy/gateway, every stable tag from v1.1.0: internal/provider/kubernetes/kubernetes.go, internal/provider/runner/runner.go"
  - "envoyproxy/gateway, the same tags: api/v1alpha1/envoygateway_{types,helpers}.go, internal/cmd/server.go, internal/envoygateway/config/config.go"
  - "envoyproxy/gateway v1.9.0: charts/gateway-helm, internal/infrastructure/kubernetes/proxy/resource.go (the image's other roles)"
  - "kubernetes-sigs/controller-runtime, v0.16.3 and v0.23.0: pkg/manager/internal.go, pkg/leaderelection"
  - "envoyproxy/gateway, each minor release and every 1.8: internal/provider/kubernetes/controller.go (watches)"
  - "envoyproxy/gateway, every stable tag from v1.4.0: charts/gateway-crds-helm"

# Leader election came with 1.1.0.
components:
  # A sidecar of each Envoy proxy.
  shutdown-manager:
    role: agent
    images: &images [envoyproxy/gateway, envoyproxy/gateway-dev]
    argument: shutdown-manager
  certgen:
    role: agent
    images: *images
    argument: certgen
  controller:
    title: Envoy Gateway
    images: *images
    config: {flag: --config-path, form: file}
    advice:
      leader-election/renew-deadline-short: The exit comes from its liveness probe, which fails once the lease is lost.
    election:
      default: true
      switch: {config: provider.kubernetes.leaderElection.disable, negated: true}
      # The manager stops for good and takes /healthz with it, so that the kubelet restarts it.
      fatal: true
      lock: lease
      name: {default: 5b9825d2.gateway.envoyproxy.io}
      namespace: {default: envoy-gateway-system, env: ENVOY_GATEWAY_NAMESPACE}
      lease: {default: 15s, config: provider.kubernetes.leaderElection.leaseDuration}
      renew: {default: 10s, config: provider.kubernetes.leaderElection.renewDeadline}
      retry: {default: 2s, config: provider.kubernetes.leaderElection.retryPeriod}
    reports:
      - {url: https://github.com/envoyproxy/gateway/issues/1076,
         setting: limits.memory, failed: 128Mi, what: OOM-killed}

charts:
  gateway-helm:
    nicknames: [envoy-gateway]
    workloads:
      envoy-gateway: {config: .config.envoyGateway}
  gateway-crds-helm:
    bundles:
      gateway-api: {if: crds.gatewayAPI.enabled, release: 1.6.1, channel: [.crds.gatewayAPI.channel, experimental]}
    versions:
      <1.9.0: {bundles: {gateway-api: {release: 1.5.1}}}
      <1.8.0: {bundles: {gateway-api: {release: 1.4.1}}}
      <1.6.1: {bundles: {gateway-api: {release: 1.4.0}}}
      <1.6.0: {bundles: {gateway-api: {release: 1.3.0}}}

features:
  # It watches the other kinds only where their API version is served.
  gateway-api:
    component: controller
    needs:
      gatewayclasses.gateway.networking.k8s.io: v1
      gateways.gateway.networking.k8s.io: v1
      httproutes.gateway.networking.k8s.io: v1
      referencegrants.gateway.networking.k8s.io: v1beta1
    versions:
      ">=1.8.0 <1.9.0":
        needs:
          grpcroutes.gateway.networking.k8s.io: v1
          tlsroutes.gateway.networking.k8s.io: v1
          listenersets.gateway.networking.k8s.io: v1
          backendtlspolicies.gateway.networking.k8s.io: v1
      <1.2.0:
        needs:
          grpcroutes.gateway.networking.k8s.io: v1
          tlsroutes.gateway.networking.k8s.io: v1alpha2
          tcproutes.gateway.networking.k8s.io: v1alpha2
          udproutes.gateway.networking.k8s.io: v1alpha2
          backendtlspolicies.gateway.networking.k8s.io: v1alpha3
