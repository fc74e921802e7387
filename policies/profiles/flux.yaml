title: Flux
oldest: 2.0.0
newest: 2.9.4
sources:
  - "fluxcd-community/helm-charts, flux2-2.9.0 to flux2-2.18.3: charts/flux2"
  - "fluxcd/flux2, v2.0.0 to v2.9.4: manifests/bases; v2.9.4: pkg/manifestgen/install/templates.go"
  - "fluxcd/{source,kustomize,helm,notification}-controller, the tags of Flux 2.0.0 to 2.9.0: main.go"
  - "fluxcd/image-{reflector,automation}-controller, the tags of Flux 2.0.0 to 2.8.8: main.go"
  - "fluxcd/source-controller, v1.0.0 to v1.9.1: config/crd/bases"
  - "fluxcd/source-watcher, v2.0.1 to v2.2.1: cmd/main.go"
  - "fluxcd/pkg, runtime/v0.40.0 to runtime/v0.110.1: runtime/leaderelection/leaderelection.go"
  - "fluxcd-community/helm-charts: README.md, .github/workflows (publishers)"
  - "The seven controllers, each stable tag since Flux 2.0.0: main.go (flag parser)"
  - "fluxcd/*-controller, their newest tags, and kustomize-controller v1.0.0: main.go (the lock)"
  - "The same files, and fluxcd/pkg artifact/config (health server, server of artifacts)"
  - "fluxcd-community/helm-charts flux2-2.18.3: charts/flux2/values.yaml (suggested sizes)"

suggests:
  source: &suggested {cpu: 100m, memory: 64Mi, memoryLimit: 1Gi, in: the values of the chart flux2}
  kustomize: *suggested
  helm: *suggested
  notification: *suggested
  image-reflector: *suggested
  image-automation: *suggested
  source-watcher: {cpu: 50m, memory: 64Mi, memoryLimit: 1Gi, in: the values of the chart flux2}

# Each controller's image has a version line of its own. The label holds the Flux release, as it does on the CRDs.
components:
  source:
    title: Flux source-controller
    images: [fluxcd/source-controller]
    health: &health {flag: --health-addr, default: ":9440"}
    # The server of artifacts starts after the election.
    leaderOnly: &artifacts {flag: --storage-addr, default: ":9090"}
    versionFrom: label
    flagParser: pflag
    election: &election
      default: false
      switch: {flag: --enable-leader-election}
      fatal: true
      lock: lease
      # A shard's lock has a digest of its selector in its name.
      name: {default: source-controller-leader-election, unlessSet: &shard [{flag: --watch-label-selector}]}
      namespace: {default: (own)}
      lease: {default: 35s, flag: --leader-election-lease-duration}
      renew: {default: 30s, flag: --leader-election-renew-deadline}
      retry: {default: 5s, flag: --leader-election-retry-period}
  kustomize:
    title: Flux kustomize-controller
    images: [fluxcd/kustomize-controller]
    health: *health
    versionFrom: label
    flagParser: pflag
    election:
      <<: *election
      name: {default: kustomize-controller-leader-election, unlessSet: *shard}
  helm:
    title: Flux helm-controller
    images: [fluxcd/helm-controller]
    health: *health
    versionFrom: label
    flagParser: pflag
    election:
      <<: *election
      name: {default: helm-controller-leader-election, unlessSet: *shard}
  notification:
    title: Flux notification-controller
    images: [fluxcd/notification-controller]
    health: *health
    versionFrom: label
    flagParser: pflag
    election:
      <<: *election
      name: {default: notification-controller-leader-election}
  image-reflector:
    title: Flux image-reflector-controller
    images: [fluxcd/image-reflector-controller]
    health: *health
    versionFrom: label
    flagParser: pflag
    election:
      <<: *election
      name: {default: image-reflector-controller-leader-election, unlessSet: *shard}
  image-automation:
    title: Flux image-automation-controller
    images: [fluxcd/image-automation-controller]
    health: *health
    versionFrom: label
    flagParser: pflag
    election:
      <<: *election
      name: {default: image-automation-controller-leader-election, unlessSet: *shard}
  source-watcher:
    title: Flux source-watcher
    images: [fluxcd/source-watcher]
    health: *health
    leaderOnly: *artifacts
    oldest: 2.7.0
    versionFrom: label
    flagParser: pflag
    election:
      <<: *election
      name: {}
      # It accepts the flag but does not hand it to controller-runtime, whose default applies.
      retry: {default: 2s}
      alsoReads: [--leader-election-retry-period]

charts:
  flux2:
    nicknames: [flux, fluxcd]
    publishers:
      [fluxcd-community.github.io/helm-charts, ghcr.io/fluxcd-community/charts, github.com/fluxcd-community/helm-charts]
    # Bitnami's chart has most of the same top-level keys, but not these below them.
    signature:
      - [imageReflectionController]
      - [sourceWatcher.create]
      - [sourceController.create]
      - [sourceController.container.additionalArgs]
      - [kustomizeController.create]
      - [kustomizeController.container.additionalArgs]
      - [helmController.create]
      - [helmController.container.additionalArgs]
      - [notificationController.create]
      - [notificationController.container.additionalArgs]
      - [imageAutomationController.create]
      - [imageAutomationController.container.additionalArgs]
      - [kustomizeController.resources, installCRDs]
      - [multitenancy.privileged]
      - [watchAllNamespaces, policies.create]
    ignored:
      imageReflectorController.resources: imageReflectionController.resources
      imageReflectorController.replicas: imageReflectionController.replicas
      sourceController.replicas: false
      sourceWatcher.replicas: false
      sourceController.container.resources: sourceController.resources
      sourceController.replicaCount: false
      sourceController.additionalArgs: sourceController.container.additionalArgs
      sourceController.extraArgs: sourceController.container.additionalArgs
      sourceController.livenessProbe: false
      sourceController.readinessProbe: false
      sourceController.startupProbe: false
      kustomizeController.container.resources: kustomizeController.resources
      kustomizeController.replicaCount: kustomizeController.replicas
      kustomizeController.additionalArgs: kustomizeController.container.additionalArgs
      kustomizeController.extraArgs: kustomizeController.container.additionalArgs
      kustomizeController.livenessProbe: false
      kustomizeController.readinessProbe: false
      kustomizeController.startupProbe: false
      helmController.container.resources: helmController.resources
      helmController.replicaCount: helmController.replicas
      helmController.additionalArgs: helmController.container.additionalArgs
      helmController.extraArgs: helmController.container.additionalArgs
      helmController.livenessProbe: false
      helmController.readinessProbe: false
      helmController.startupProbe: false
      notificationController.container.resources: notificationController.resources
      notificationController.replicaCount: notificationController.replicas
      notificationController.additionalArgs: notificationController.container.additionalArgs
      notificationController.extraArgs: notificationController.container.additionalArgs
      notificationController.livenessProbe: false
      notificationController.readinessProbe: false
      notificationController.startupProbe: false
      imageReflectionController.container.resources: imageReflectionController.resources
      imageReflectionController.replicaCount: imageReflectionController.replicas
      imageReflectionController.additionalArgs: imageReflectionController.container.additionalArgs
      imageReflectionController.extraArgs: imageReflectionController.container.additionalArgs
      imageReflectionController.livenessProbe: false
      imageReflectionController.readinessProbe: false
      imageReflectionController.startupProbe: false
      imageAutomationController.container.resources: imageAutomationController.resources
      imageAutomationController.replicaCount: imageAutomationController.replicas
      imageAutomationController.additionalArgs: imageAutomationController.container.additionalArgs
      imageAutomationController.extraArgs: imageAutomationController.container.additionalArgs
      imageAutomationController.livenessProbe: false
      imageAutomationController.readinessProbe: false
      imageAutomationController.startupProbe: false
      sourceWatcher.container.resources: sourceWatcher.resources
      sourceWatcher.replicaCount: false
      sourceWatcher.additionalArgs: sourceWatcher.container.additionalArgs
      sourceWatcher.extraArgs: sourceWatcher.container.additionalArgs
      sourceWatcher.livenessProbe: false
      sourceWatcher.readinessProbe: false
      sourceWatcher.startupProbe: false
    defaults: {installCRDs: true}
    crds: {ship: templates, switch: [.installCRDs]}
    versions:
      <2.17.0:
        ignored:
          sourceWatcher.container.resources: null
          sourceWatcher.additionalArgs: null
          sourceWatcher.extraArgs: null
      <2.12.1:
        ignored: {sourceController.replicas: null, sourceController.replicaCount: sourceController.replicas}

# No fingerprint table: fluxcd/flux2 holds only links to the CRDs, which are in the controllers' repositories.
crds:
  groups:
    - source.toolkit.fluxcd.io
    - kustomize.toolkit.fluxcd.io
    - helm.toolkit.fluxcd.io
    - notification.toolkit.fluxcd.io
    - image.toolkit.fluxcd.io
    - source.extensions.fluxcd.io
  marker: {label: app.kubernetes.io/version}
  repositories: [fluxcd/flux2, fluxcd/flux-manifests]
  # Those of source-controller only, as an installation may leave out any other controller with its CRDs.
  needs:
    gitrepositories.source.toolkit.fluxcd.io: v1
    helmrepositories.source.toolkit.fluxcd.io: v1
    helmcharts.source.toolkit.fluxcd.io: v1
    buckets.source.toolkit.fluxcd.io: v1
    ocirepositories.source.toolkit.fluxcd.io: v1
  versions:
    <2.6.0:
      needs: {ocirepositories.source.toolkit.fluxcd.io: v1beta2}
    <2.4.0:
      needs: {buckets.source.toolkit.fluxcd.io: v1beta2}
    <2.3.0:
      needs: {helmrepositories.source.toolkit.fluxcd.io: v1beta2, helmcharts.source.toolkit.fluxcd.io: v1beta2}
