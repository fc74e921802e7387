title: Traefik
sources:
  - "traefik/traefik, every stable tag from v3.0.0 to v3.7.9: pkg/provider/kubernetes/gateway/client.go"
  - "traefik/traefik-helm-chart, v28.0.0 to v41.3.0: the arguments in traefik/templates; every crds_v tag: traefik-crds"
  - "traefik/traefik-helm-chart at a8a66d009: EXAMPLES.md (suggested sizes)"

suggests:
  traefik: {cpu: 100m, memory: 50Mi, in: its chart's example of autoscaling}

components: {}

charts:
  traefik-crds:
    bundles:
      gateway-api:
        if: to_string(gatewayAPI) == 'true' || to_string(gatewayAPIExperimental) == 'true'
        release: 1.5.1
        channel: {if: to_string(gatewayAPIExperimental) == 'true', then: experimental}
    versions:
      <1.16.0: {bundles: {gateway-api: {release: 1.4.0}}}
      <1.12.0: {bundles: {gateway-api: {release: 1.3.0}}}
      <1.10.0: {bundles: {gateway-api: {release: 1.2.1}}}

features:
  gateway-api:
    component: traefik
    oldest: 3.0.0
    newest: 3.7.9
    switches: [{flag: --providers.kubernetesgateway}]
    if: providers.kubernetesGateway.enabled
    effect: &effect Its Gateway provider waits for ever, and serves no route.
    needs:
      gatewayclasses.gateway.networking.k8s.io: v1
      gateways.gateway.networking.k8s.io: v1
      httproutes.gateway.networking.k8s.io: v1
      referencegrants.gateway.networking.k8s.io: v1beta1
      grpcroutes.gateway.networking.k8s.io: v1
      backendtlspolicies.gateway.networking.k8s.io: v1
      tlsroutes.gateway.networking.k8s.io: v1
    versions:
      <3.7.0: {needs: {tlsroutes.gateway.networking.k8s.io: null}}
      <3.6.0: {needs: {backendtlspolicies.gateway.networking.k8s.io: null}}
      <3.2.0: {needs: {grpcroutes.gateway.networking.k8s.io: null}}
  experimental-channel:
    component: traefik
    oldest: 3.0.0
    newest: 3.7.9
    switches: [{flag: --providers.kubernetesgateway.experimentalchannel}]
    if: providers.kubernetesGateway.enabled && providers.kubernetesGateway.experimentalChannel
    effect: *effect
    needs: {tcproutes.gateway.networking.k8s.io: v1alpha2}
    versions:
      <3.7.0: {needs: {tlsroutes.gateway.networking.k8s.io: v1alpha2}}
      ">=3.2.0 <3.6.0": {needs: {backendtlspolicies.gateway.networking.k8s.io: v1alpha3}}
