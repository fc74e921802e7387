title: Istio
sources:
  - "istio/istio 1.30.3: manifests/charts/istio-control/istio-discovery (a controller that also serves webhooks)"

components:
  istiod:
    title: istiod
    images: [istio/pilot, istio-release/pilot, registry.istio.io/release/pilot]
    election: unknown
