title: Gateway API
sources:
  - "kubernetes-sigs/gateway-api, every stable tag from v0.5.0: config/crd"

# It is only CRDs. The profiles of the controllers that implement it say what they need, under `features`.
components: {}

crds:
  groups: [gateway.networking.k8s.io, gateway.networking.x-k8s.io]
  repositories: [kubernetes-sigs/gateway-api]
  upstream:
    paths: [config/crd/standard/*.yaml]
    channels:
      experimental: [config/crd/experimental/*.yaml]
    # The tag v0.15.25 is no release.
    tags: 'v(0\.\d\.\d+|[1-9]\d*\.\d+\.\d+)'
    since: 0.5.0
  marker: {annotation: gateway.networking.k8s.io/bundle-version}
  # Every installation has these.
  needs:
    gatewayclasses.gateway.networking.k8s.io: v1
    gateways.gateway.networking.k8s.io: v1
    httproutes.gateway.networking.k8s.io: v1
