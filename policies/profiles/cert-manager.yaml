title: cert-manager
oldest: 1.11.0
newest: 1.21.1
sources:
  - "cert-manager/cert-manager, every stable tag from v1.11.0: deploy/charts/cert-manager, deploy/crds"
  - "cert-manager/cert-manager, the same tags: cmd/controller/app, cmd/cainjector/app, internal/apis/config, pkg/apis/config"
  - "cert-manager/cert-manager, the same tags: pkg/controller/context.go (the Gateway API version)"
  - "cert-manager/cert-manager, v1.7.0, v1.11.0 and v1.21.1: the chart's README and Chart templates (publishers)"
  - "cert-manager/cert-manager, v1.11.0 and v1.21.1: cmd/{controller,cainjector}/main.go (flag parser)"
  - "cert-manager/cert-manager, v1.19.0 to v1.21.1: pkg/apis/config/controller/v1alpha1/types.go (gatewayAPI)"
  - "cert-manager/cert-manager, each minor release from v1.11.0: cmd/{controller,cainjector}/app (the lock)"
  - "cert-manager/cert-manager, every stable tag from v1.11.0: the options and config defaults of controller and webhook (health server)"
  - "cert-manager/cert-manager, each minor release from v1.15.0: pkg/controller/context.go, and its Gateway API informers"
  - "cert-manager/cert-manager v1.21.1: deploy/charts/cert-manager/values.yaml (suggested sizes)"

suggests:
  controller: &suggested {cpu: 10m, memory: 32Mi, in: its chart's values}
  cainjector: *suggested
  webhook: *suggested

components:
  controller:
    images: [jetstack/cert-manager-controller, cert-manager-controller]
    health: {flag: --internal-healthz-listen-address, config: healthzListenAddress, default: "0.0.0.0:9403"}
    config: {flag: --config, form: file}
    flagParser: pflag
    election: &election
      default: true
      switch: {flag: --leader-elect, config: leaderElectionConfig.enabled}
      fatal: true
      lock: lease
      name: {default: cert-manager-controller}
      namespace: {default: kube-system, flag: --leader-election-namespace, config: leaderElectionConfig.namespace}
      lease: {default: 60s, flag: --leader-election-lease-duration, config: leaderElectionConfig.leaseDuration}
      renew: {default: 40s, flag: --leader-election-renew-deadline, config: leaderElectionConfig.renewDeadline}
      retry: {default: 15s, flag: --leader-election-retry-period, config: leaderElectionConfig.retryPeriod}
    versions:
      # The file took timings only as nanoseconds, so a duration must never be written there.
      <1.15.0: &flags-only
        election:
          lease: {config: null}
          renew: {config: null}
          retry: {config: null}
      <1.13.0: &no-file
        election:
          switch: {config: null}
          namespace: {config: null}
      <1.12.0:
        health: null
    reports:
      - {url: https://github.com/kubermatic/kubermatic/pull/6216,
         setting: limits.memory, failed: 30M, what: OOM-killed, scale: 5 certificates}
  cainjector:
    images: [jetstack/cert-manager-cainjector, cert-manager-cainjector]
    config: {flag: --config, form: file}
    flagParser: pflag
    election:
      <<: *election
      name: {default: cert-manager-cainjector-leader-election}
    versions:
      <1.15.0: *flags-only
      <1.14.0: *no-file
    reports:
      - {url: https://github.com/aws-samples/appmod-blueprints/pull/663,
         setting: limits.memory, failed: 128Mi, cured: 256Mi, what: OOM-killed}
      - {url: https://github.com/cozystack/cozystack/pull/3199,
         setting: limits.memory, failed: 128Mi, what: OOM-killed}
  webhook:
    role: server
    images: [jetstack/cert-manager-webhook, cert-manager-webhook]
    health: {flag: --healthz-port, config: healthzPort, default: 6080}
    reports:
      - {url: https://github.com/rh-ecosystem-edge/enclave/pull/440,
         setting: limits.memory, failed: 32Mi, cured: 128Mi, what: OOM-killed}
      - {url: https://github.com/cert-manager/cert-manager/issues/5137,
         setting: liveness.timeout, failed: 1s, what: killed by its probe, version: 1.7.2}
      - {url: https://github.com/cert-manager/cert-manager/issues/3184,
         setting: liveness.timeout, failed: 1s, what: killed by its probe}

charts:
  cert-manager:
    nicknames: [certmanager, jetstack-cert-manager]
    publishers:
      [charts.jetstack.io, quay.io/jetstack/charts, github.com/cert-manager/cert-manager,
       github.com/jetstack/cert-manager]
    signature:
      - [cainjector]
      - [startupapicheck]
      - [acmesolver]
      - [ingressShim]
      - [dns01RecursiveNameservers]
      - [dns01RecursiveNameserversOnly]
      - [enableCertificateOwnerRef]
      - [maxConcurrentChallenges]
      - [disableAutoApproval]
      - [global.leaderElection.namespace]
      - [config.enableGatewayAPI]
      - [config.gatewayAPI]
      - [prometheus.servicemonitor.prometheusInstance]
      - [installCRDs, prometheus.servicemonitor]
      - [crds.enabled, prometheus.servicemonitor]
      - [installCRDs, webhook.securePort]
      - [crds.enabled, webhook.securePort]
    ignored:
      controller.resources: resources
      global.resources: resources
      caInjector.resources: cainjector.resources
      replicas: replicaCount
      controller.replicas: replicaCount
      controller.replicaCount: replicaCount
      cainjector.replicas: cainjector.replicaCount
      webhook.replicas: webhook.replicaCount
      controller.livenessProbe: livenessProbe
      readinessProbe: false
      startupProbe: false
      cainjector.livenessProbe: false
      cainjector.readinessProbe: false
      cainjector.startupProbe: false
      webhook.startupProbe: false
      leaderElection: global.leaderElection
      controller.leaderElection: global.leaderElection
      cainjector.leaderElection: global.leaderElection
      global.leaderElection.enabled: false
      controller.extraArgs: extraArgs
    workloads:
      controller: {config: .config}
      cainjector: {config: .cainjector.config}
    crds: {ship: templates, switch: [.crds.enabled, .installCRDs]}
    versions:
      <1.15.0:
        crds: {switch: [.installCRDs]}
      # From 1.14.0 the chart wrote cainjector's file, but did not mount it.
      <1.14.6:
        workloads: {cainjector: {config: {}}}
        ignored: {cainjector.config.leaderElectionConfig: global.leaderElection}
      <1.13.0:
        workloads: {controller: {config: {}}}
        ignored: {config.leaderElectionConfig: global.leaderElection}
      <1.12.0:
        ignored: {livenessProbe: false, controller.livenessProbe: false}

crds:
  groups: [cert-manager.io, acme.cert-manager.io]
  repositories: [cert-manager/cert-manager, jetstack/cert-manager]
  upstream: {paths: [deploy/crds/*.yaml], since: 1.7.0}
  marker: {label: app.kubernetes.io/version}
  upgradeWith: the file cert-manager.crds.yaml of the controller's release
  needs:
    certificates.cert-manager.io: v1
    certificaterequests.cert-manager.io: v1
    issuers.cert-manager.io: v1
    clusterissuers.cert-manager.io: v1
    orders.acme.cert-manager.io: v1
    challenges.acme.cert-manager.io: v1

features:
  gateway-api:
    component: controller
    # Before, a feature gate alone turned it on.
    oldest: 1.15.0
    # The flag overrides either key.
    switches:
      - {flag: --enable-gateway-api, config: gatewayAPI.enabled}
      - {flag: --enable-gateway-api, config: enableGatewayAPI}
    needs: {gateways.gateway.networking.k8s.io: v1, httproutes.gateway.networking.k8s.io: v1}
    versions:
      <1.21.0:
        switches: [{flag: --enable-gateway-api, config: enableGatewayAPI}]
