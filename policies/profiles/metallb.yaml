title: MetalLB
oldest: 0.13.9
newest: 0.16.1
sources:
  - "metallb/metallb, every tag from v0.13.9: charts/metallb with its subcharts crds and frr-k8s, config/crd/bases"
  - "metallb/metallb, the same tags: internal/k8s/k8s.go, internal/k8s/controllers/pool_controller.go"
  - "metallb/metallb v0.16.1: controller/main.go, config/controllers, config/manifests"
  - "metallb/metallb: website/content/installation, .github/workflows/publish.yaml (publishers)"

components:
  webhook:
    role: server
    images: [metallb/controller]
    argument: --webhook-mode=onlywebhook
  # Election is switched off in its source, so it must run alone.
  controller:
    images: [metallb/controller]
    advice:
      probes/loopback-host: Of its charts, only 0.16.0 does this, so upgrading the chart cures it too.
  speaker:
    role: agent
    images: [metallb/speaker]
  frr-k8s-webhook:
    title: MetalLB frr-k8s webhook
    role: server
    images: [metallb/frr-k8s]
    # frr-k8s-statuscleaner, or earlier frr-k8s-webhook-server.
    container: frr-k8s-*er
    oldest: 0.0.8
    advice:
      probes/liveness-timeout-tight: The frr-k8s chart does not pass its probes' timeouts to this Deployment.
  frr-k8s-node:
    role: agent
    images: [metallb/frr-k8s]

charts:
  metallb:
    nicknames: [metallb-system]
    publishers: [metallb.github.io/metallb, quay.io/metallb/chart, github.com/metallb/metallb]
    signature:
      - [speaker.frr]
      - [speaker.memberlist]
      - [speaker.ignoreExcludeLB]
      - [speaker.tolerateMaster]
      - [speaker.excludeInterfaces]
      - [speaker.logLevel]
      - [speaker.resources]
      - [speaker.tolerations]
      - [speaker.nodeSelector]
      - [speaker, controller]
      - [frrk8s.enabled]
      - [frrk8s.external]
      - [crds.validationFailurePolicy]
    ignored:
      resources: controller.resources
      frrk8s.resources: frr-k8s.frrk8s.resources
      livenessProbe: controller.livenessProbe
      readinessProbe: controller.readinessProbe
      controller.startupProbe: false
      replicas: false
      replicaCount: false
      controller.replicas: false
      controller.replicaCount: false
      controller.leaderElection: false
    defaults: {crds: {enabled: true}}
    crds: {ship: templates, switch: [.crds.enabled]}
    versions:
      # This one release aims the controller's probes at the node's loopback.
      ">=0.16.0 <0.16.1":
        ignored: {frrk8s.resources: null}
        workloads:
          controller:
            livenessProbe: &loopback {then: {httpGet: {host: 127.0.0.1, port: 17472}}}
            readinessProbe: *loopback
          # Its empty frr-k8s.prometheus fails the render once a user sets anything else under frr-k8s, so advise nothing there.
          frr-k8s-statuscleaner: {if: "`false`"}
      <0.14.0:
        ignored: {frrk8s.resources: null}

crds:
  groups: [metallb.io]
  repositories: [metallb/metallb]
  upstream: {paths: [config/crd/bases/*.yaml], since: 0.13.2}
  upgradeWith: config/crd of metallb/metallb at the controller's version
  # Its cache is set up for most of these kinds at start, even for those that only the speaker uses.
  needs:
    ipaddresspools.metallb.io: v1beta1
    communities.metallb.io: v1beta1
    bgppeers.metallb.io: v1beta2
    bfdprofiles.metallb.io: v1beta1
    bgpadvertisements.metallb.io: v1beta1
    l2advertisements.metallb.io: v1beta1
    servicebgpstatuses.metallb.io: v1beta1
    configurationstates.metallb.io: v1beta1
  versions:
    <0.15.3:
      needs: {configurationstates.metallb.io: null}
    <0.15.0:
      needs: {servicebgpstatuses.metallb.io: null}
    <0.14.0:
      needs: {addresspools.metallb.io: v1beta1}
    <0.13.12:
      needs: {bgppeers.metallb.io: null, bfdprofiles.metallb.io: null, bgpadvertisements.metallb.io: null,
              l2advertisements.metallb.io: null}
