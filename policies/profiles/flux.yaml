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

# Each controller's image has a version line of its own. The label holds the Flux release, as it does on the CRDs.
components:
  source:
    title: Flux source-controller
    images: [fluxcd/source-controller]
    versionFrom: label
    flagParser: pflag
    election: &election
      default: false
      switch: {flag: --enable-leader-election}
      fatal: true
      lock: lease
      lease: {default: 35s, flag: --leader-election-lease-duration}
      renew: {default: 30s, flag: --leader-election-renew-deadline}
      retry: {default: 5s, flag: --leader-election-retry-period}
  kustomize:
    title: Flux kustomize-controller
    images: [fluxcd/kustomize-controller]
    versionFrom: label
    flagParser: pflag
    election: *election
  helm:
    title: Flux helm-controller
    images: [fluxcd/helm-controller]
    versionFrom: label
    flagParser: pflag
    election: *election
  notification:
    title: Flux notification-controller
    images: [fluxcd/notification-controller]
    versionFrom: label
    flagParser: pflag
    election: *election
  image-reflector:
    title: Flux image-reflector-controller
    images: [fluxcd/image-reflector-controller]
    versionFrom: label
    flagParser: pflag
    election: *election
  image-automation:
    title: Flux image-automation-controller
    images: [fluxcd/image-automation-controller]
    versionFrom: label
    flagParser: pflag
    election: *election
  source-watcher:
    title: Flux source-watcher
    images: [fluxcd/source-watcher]
    oldest: 2.7.0
    versionFrom: label
    flagParser: pflag
    election:
      <<: *election
      # It accepts the flag but does not hand it to controller-runtime, whose default applies.
      retry: {default: 2s}
      alsoReads: [--leader-election-retry-period]

charts:
  flux2:
    nicknames: [flux, fluxcd]
    publishers:
      [fluxcd-community.github.io/helm-charts, ghcr.io/fluxcd-community/charts, github.com/fluxcd-community/helm-charts]
    oldest: 2.9.0
    newest: 2.18.3
    installs:
      {2.9.0: 2.0.0, 2.9.2: 2.0.1, 2.10.0: 2.1.0, 2.10.1: 2.1.1, 2.10.5: 2.1.2, 2.12.0: 2.2.0, 2.12.2: 2.2.2,
       2.12.3: 2.2.3, 2.13.0: 2.3.0, 2.14.0: 2.4.0, 2.15.0: 2.5.1, 2.16.0: 2.6.1, 2.16.1: 2.6.2, 2.16.2: 2.6.3,
       2.16.3: 2.6.4, 2.17.0: 2.7.2, 2.17.2: 2.7.5, 2.18.0: 2.8.1, 2.18.1: 2.8.2, 2.18.2: 2.8.3, 2.18.3: 2.8.5}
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
    defaults:
      installCRDs: true
      sourceController:
        create: true
        resources: &resources
          requests: {cpu: 100m, memory: 64Mi}
      kustomizeController: {create: true, replicas: 1, resources: *resources}
      helmController: {create: true, replicas: 1, resources: *resources}
      notificationController: {create: true, replicas: 1, resources: *resources}
      imageReflectionController: {create: true, replicas: 1, resources: *resources}
      imageAutomationController: {create: true, replicas: 1, resources: *resources}
      sourceWatcher:
        create: false
        resources:
          requests: {cpu: 50m, memory: 64Mi}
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
    crds: {ship: templates, switch: [.installCRDs]}
    workloads:
      source:
        name: source-controller
        container: manager
        if: sourceController.create
        replicas: 1
        priorityClassName: .sourceController.priorityClassName
        resources: .sourceController.resources
        # The templates fix both probes at Kubernetes' default timings.
        livenessProbe: &probe {timeoutSeconds: null}
        readinessProbe: *probe
        args: [--enable-leader-election, {list: .sourceController.container.additionalArgs}]
        env: [{list: .sourceController.extraEnv}]
      kustomize:
        name: kustomize-controller
        container: manager
        if: kustomizeController.create
        replicas: .kustomizeController.replicas
        priorityClassName: .kustomizeController.priorityClassName
        resources: .kustomizeController.resources
        livenessProbe: *probe
        readinessProbe: *probe
        args: [--enable-leader-election, {list: .kustomizeController.container.additionalArgs}]
        env: [{list: .kustomizeController.extraEnv}]
      helm:
        name: helm-controller
        container: manager
        if: helmController.create
        replicas: .helmController.replicas
        priorityClassName: .helmController.priorityClassName
        resources: .helmController.resources
        livenessProbe: *probe
        readinessProbe: *probe
        args: [--enable-leader-election, {list: .helmController.container.additionalArgs}]
        env: [{list: .helmController.extraEnv}]
      notification:
        name: notification-controller
        container: manager
        if: notificationController.create
        replicas: .notificationController.replicas
        priorityClassName: .notificationController.priorityClassName
        resources: .notificationController.resources
        livenessProbe: *probe
        readinessProbe: *probe
        args: [--enable-leader-election, {list: .notificationController.container.additionalArgs}]
        env: [{list: .notificationController.extraEnv}]
      image-reflector:
        name: image-reflector-controller
        container: manager
        if: imageReflectionController.create
        replicas: .imageReflectionController.replicas
        priorityClassName: .imageReflectionController.priorityClassName
        resources: .imageReflectionController.resources
        livenessProbe: *probe
        readinessProbe: *probe
        args: [--enable-leader-election, {list: .imageReflectionController.container.additionalArgs}]
        env: [{list: .imageReflectionController.extraEnv}]
      image-automation:
        name: image-automation-controller
        container: manager
        if: imageAutomationController.create
        replicas: .imageAutomationController.replicas
        priorityClassName: .imageAutomationController.priorityClassName
        resources: .imageAutomationController.resources
        livenessProbe: *probe
        readinessProbe: *probe
        args: [--enable-leader-election, {list: .imageAutomationController.container.additionalArgs}]
        env: [{list: .imageAutomationController.extraEnv}]
      source-watcher:
        name: source-watcher
        container: manager
        if: sourceWatcher.create
        replicas: 1
        priorityClassName: .sourceWatcher.priorityClassName
        resources: .sourceWatcher.resources
        livenessProbe: *probe
        readinessProbe: *probe
        args: [--enable-leader-election, {list: .sourceWatcher.container.additionalArgs}]
        env: [{list: .sourceWatcher.extraEnv}]
    versions:
      <2.17.0:
        ignored:
          sourceWatcher.container.resources: null
          sourceWatcher.additionalArgs: null
          sourceWatcher.extraArgs: null
        workloads: {source-watcher: null}
      <2.12.1:
        defaults:
          sourceController: {replicas: 1}
        ignored: {sourceController.replicas: null, sourceController.replicaCount: sourceController.replicas}
        workloads:
          source: {replicas: .sourceController.replicas}
      <2.9.1:
        workloads:
          kustomize: {env: null}
          helm: {env: null}
          notification: {env: null}
          image-reflector: {env: null}
          image-automation: {env: null}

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
  repositories: [fluxcd/flux2]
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
