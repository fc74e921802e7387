title: Istio
sources:
  - "istio/istio 1.30.3: manifests/charts/istio-control/istio-discovery (a controller that also serves webhooks)"
  - "istio/istio 1.20.0 to 1.30.3: that chart's templates/deployment.yaml, zzz_profile.yaml, zzy_descope_legacy.yaml and files/profile-*.yaml"

components:
  istiod:
    title: istiod
    images: [istio/pilot, istio-release/pilot, registry.istio.io/release/pilot]
    election: unknown

charts:
  # The chart rewrites its values, which defeats the learner. Over its defaults it lays a named profile, then the
  # user's values, and then what those have under `pilot`. Only the profiles demo and remote change what is judged.
  istiod:
    defaults:
      resources: {requests: {cpu: 500m, memory: 2048Mi}}
      # Not in the chart. It shows when the values set this to null, which removes the requests above.
      pilot: {resources: {}}
      global: {defaultResources: {requests: {cpu: 10m}}}
    workloads:
      discovery:
        resources:
          - {if: "pilot == `null` || pilot.resources != `null`", then: {merge: [.resources, .pilot.resources]}}
          - .global.defaultResources
        unknownIf: profile == 'demo' || profile == 'remote' || global.profile == 'demo' || global.profile == 'remote'
    versions:
      ">=1.28.7 <1.29.0":
        workloads:
          discovery:
            if: global.resourceScope != 'cluster' && (!(istiodRemote.enabled) || istiodRemote.enabledLocalInjectorIstiod)
      <1.24.0:
        defaults:
          resources: null
          pilot: {resources: {requests: {cpu: 500m, memory: 2048Mi}}}
        workloads:
          discovery:
            resources: [.pilot.resources, .global.defaultResources]
            unknownIf: profile == 'demo' || defaults.pilot
