title: External Secrets
oldest: 0.8.0
newest: 2.9.0
sources:
  - "external-secrets/external-secrets, every helm-chart tag from 0.8.0: deploy/charts/external-secrets, hack/helm.generate.sh"
  - "external-secrets/external-secrets, every stable tag from v0.8.0: cmd (root.go, certcontroller.go), pkg/controllers, deploy/crds"
  - "external-secrets/external-secrets v2.9.0: docs/introduction/getting-started.md"
  - "external-secrets/external-secrets: .github/workflows/helm.yml, the history of the chart's README.md (publishers)"
  - "external-secrets/external-secrets, v0.8.0 and v2.9.0: main.go, root.go under cmd (flag parser)"
  - "external-secrets/external-secrets, v0.8.0 and every tag from v1.0.0: cmd (the lock)"
  - "external-secrets/external-secrets, every stable tag from v0.8.0: cmd (health server); v0.9.8 and v0.9.9: ReadyCheck in pkg/controllers/webhookconfig"
  - "external-secrets/external-secrets helm-chart-2.9.0: deploy/charts/external-secrets/values.yaml (suggested sizes)"

suggests:
  controller: &suggested {cpu: 10m, memory: 32Mi, in: its chart's values}
  webhook: *suggested
  cert-controller: *suggested
  renamed-controller: *suggested

components:
  # One image serves all roles. The main controller comes first, so that its version is compared with the CRDs.
  controller:
    images: &images [external-secrets/external-secrets, external-secrets]
    container: external-secrets
    flagParser: pflag
    election: &election
      default: false
      switch: {flag: --enable-leader-election}
      fatal: true
      lock: lease
      name: {default: external-secrets-controller, flag: --leader-election-id}
      namespace: {default: (own)}
      lease: {default: 15s, flag: --leader-election-lease-duration}
      renew: {default: 10s, flag: --leader-election-renew-deadline}
      retry: {default: 2s, flag: --leader-election-retry-period}
    versions: &versions
      <2.8.0:
        election:
          lease: {flag: null}
          renew: {flag: null}
          retry: {flag: null}
      <2.4.0:
        election:
          name: {flag: null}
  webhook:
    role: server
    images: *images
    argument: webhook
    health: {flag: --healthz-addr, default: ":8081"}
  cert-controller:
    images: *images
    argument: certcontroller
    health: {flag: --healthz-addr, default: ":8081"}
    flagParser: pflag
    election:
      default: false
      switch: {flag: --enable-leader-election}
      fatal: true
      lock: lease
      name: {default: crd-certs-controller}
      namespace: {default: (own)}
      # controller-runtime's defaults. This subcommand has no flags for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    versions:
      <0.9.9:
        # /readyz waited for a reconcile, which a standby never does.
        leaderOnly: {flag: --healthz-addr, default: ":8081"}
  # Under a chart alias, the main container takes the alias as its name.
  renamed-controller:
    title: External Secrets controller
    images: *images
    flagParser: pflag
    election: *election
    versions: *versions

charts:
  external-secrets:
    nicknames: [external-secrets-operator, external-secret, externalsecrets]
    publishers:
      [charts.external-secrets.io, ghcr.io/external-secrets/charts, external-secrets.github.io/external-secrets,
       github.com/external-secrets/external-secrets]
    signature:
      - [certController.create]
      - [certController.requeueInterval]
      - [certController.serviceMonitor]
      - [certController, installCRDs]
      - [certController, webhook]
      - [bitwarden-sdk-server]
      - [processClusterStore]
      - [processClusterExternalSecret]
      - [processPushSecret]
      - [scopedRBAC]
      - [scopedNamespace]
      - [extendedMetricLabels]
      - [crds.createClusterExternalSecret]
      - [crds.createClusterSecretStore]
      - [crds.createPushSecret]
      - [crds.unsafeServeV1Beta1]
      - [webhook.certCheckInterval]
      - [webhook.certManager.cert.issuerRef]
      - [installCRDs, leaderElect]
      - [installCRDs, concurrent]
    ignored:
      controller.resources: resources
      operator.resources: resources
      global.resources: resources
      certcontroller.resources: certController.resources
      cert-controller.resources: certController.resources
      replicas: replicaCount
      controller.replicas: replicaCount
      controller.replicaCount: replicaCount
      webhook.replicas: webhook.replicaCount
      certController.replicas: certController.replicaCount
      leaderElection.enabled: leaderElect
      leaderElection.leaseDuration: leaderElectionLeaseDuration
      leaderElection.renewDeadline: leaderElectionRenewDeadline
      leaderElection.retryPeriod: leaderElectionRetryPeriod
      controller.leaderElect: leaderElect
      certController.leaderElect: leaderElect
      startupProbe: false
      livenessProbe.initialDelaySeconds: livenessProbe.spec.initialDelaySeconds
      livenessProbe.periodSeconds: livenessProbe.spec.periodSeconds
      livenessProbe.timeoutSeconds: livenessProbe.spec.timeoutSeconds
      livenessProbe.failureThreshold: livenessProbe.spec.failureThreshold
      readinessProbe.initialDelaySeconds: readinessProbe.spec.initialDelaySeconds
      readinessProbe.periodSeconds: readinessProbe.spec.periodSeconds
      readinessProbe.timeoutSeconds: readinessProbe.spec.timeoutSeconds
      readinessProbe.failureThreshold: readinessProbe.spec.failureThreshold
      webhook.livenessProbe.spec: webhook.livenessProbe
      webhook.readinessProbe.spec: webhook.readinessProbe
      webhook.startupProbe.timeoutSeconds: false
      certController.livenessProbe.spec: certController.livenessProbe
      certController.readinessProbe.spec: certController.readinessProbe
      certController.startupProbe.timeoutSeconds: false
    defaults: {installCRDs: true}
    crds: {ship: templates, switch: [.installCRDs], unknownIf: crds.unsafeServeV1Beta1}
    versions:
      <2.8.0:
        ignored:
          leaderElection.leaseDuration: false
          leaderElection.renewDeadline: false
          leaderElection.retryPeriod: false
          leaderElectionLeaseDuration: false
          leaderElectionRenewDeadline: false
          leaderElectionRetryPeriod: false
          webhook.startupProbe: false
          webhook.startupProbe.timeoutSeconds: null
          certController.startupProbe.initialDelaySeconds: false
          certController.startupProbe.periodSeconds: false
          certController.startupProbe.failureThreshold: false
      <2.4.1:
        ignored:
          webhook.livenessProbe: false
          webhook.livenessProbe.spec: null
          webhook.readinessProbe.spec: false
          webhook.readinessProbe.initialDelaySeconds: false
          webhook.readinessProbe.periodSeconds: false
          webhook.readinessProbe.timeoutSeconds: false
          webhook.readinessProbe.failureThreshold: false
          certController.livenessProbe: false
          certController.livenessProbe.spec: null
          certController.readinessProbe.spec: false
          certController.readinessProbe.initialDelaySeconds: false
          certController.readinessProbe.periodSeconds: false
          certController.readinessProbe.timeoutSeconds: false
          certController.readinessProbe.failureThreshold: false
      <2.2.0:
        ignored:
          readinessProbe: false
          readinessProbe.initialDelaySeconds: null
          readinessProbe.periodSeconds: null
          readinessProbe.timeoutSeconds: null
          readinessProbe.failureThreshold: null
      <2.1.0:
        ignored: {certController.leaderElect: certController.extraArgs.enable-leader-election}
      <1.3.1:
        crds: {unknownIf: null}
      <0.20.2:
        ignored:
          livenessProbe.spec: livenessProbe
          livenessProbe.initialDelaySeconds: null
          livenessProbe.periodSeconds: null
          livenessProbe.timeoutSeconds: null
          livenessProbe.failureThreshold: null
          certController.startupProbe: false
          certController.startupProbe.initialDelaySeconds: null
          certController.startupProbe.periodSeconds: null
          certController.startupProbe.timeoutSeconds: null
          certController.startupProbe.failureThreshold: null
      <0.20.1:
        ignored: {livenessProbe: false, livenessProbe.spec: null}
      # Without the conversion webhook, the chart leaves v1alpha1 out.
      <0.16.0:
        defaults: {crds: {conversion: {enabled: true}}}
        crds: {unknownIf: "!(crds.conversion.enabled)"}
      <0.14.2:
        crds: {unknownIf: null}

crds:
  groups: [external-secrets.io, generators.external-secrets.io]
  repositories: [external-secrets/external-secrets]
  upstream: {paths: [deploy/crds/bundle.yaml], since: 0.5.0}
  upgradeWith: a server-side apply of deploy/crds/bundle.yaml from the controller's release
  # Each other kind's reconciler has a switch, and a cluster that turns it off may lack the CRD.
  needs: {externalsecrets.external-secrets.io: v1, generatorstates.generators.external-secrets.io: v1alpha1}
  versions:
    <1.2.0:
      needs: {secretstores.external-secrets.io: v1}
    <0.16.0:
      needs: {externalsecrets.external-secrets.io: v1beta1, secretstores.external-secrets.io: v1beta1}
    <0.14.0:
      needs: {generatorstates.generators.external-secrets.io: null}
