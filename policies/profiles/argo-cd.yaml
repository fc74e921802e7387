title: Argo CD
oldest: 2.7.0
newest: 3.5.1
sources:
  - "argoproj/argo-cd, every stable tag from v2.7.0: cmd, manifests/crds"
  - "argoproj/argo-cd v3.5.1: manifests/install.yaml, docs/operator-manual/upgrading"
  - "argoproj/argo-helm, every tag from argo-cd-5.29.1 to argo-cd-10.1.1: charts/argo-cd"
  - "argoproj/argo-helm: README.md, .github/workflows (publishers)"
  - "argoproj/argo-cd, v2.7.0 and v3.5.1: cmd/main.go (flag parser)"
  - "argoproj/argo-cd, v2.7.0 and v3.5.1: cmd/argocd-applicationset-controller (the lock)"
  - "argoproj/argo-helm at af0a9310b: charts/argo-cd/values.yaml (suggested sizes)"

suggests:
  application-controller: {cpu: 250m, memory: 256Mi, memoryLimit: 512Mi, in: its chart's values}
  server: {cpu: 50m, memory: 64Mi, in: its chart's values}
  repo-server: {cpu: 10m, memory: 64Mi, in: its chart's values}

# One binary takes its role from the name that it is called by.
components:
  application-controller:
    title: Argo CD application controller
    images: &images [argoproj/argocd, argocd]
    argument: argocd-application-controller
    waive:
      leader-election/replicas-without-election: Its replicas are shards, and each reconciles its own share of the clusters.
    reports:
      - {url: https://github.com/bitnami/charts/pull/25105,
         setting: limits.memory, failed: 192Mi, what: OOM-killed}
  applicationset-controller:
    title: Argo CD ApplicationSet controller
    images: *images
    argument: argocd-applicationset-controller
    flagParser: pflag
    election:
      default: false
      switch: {flag: --enable-leader-election, env: ARGOCD_APPLICATIONSET_CONTROLLER_ENABLE_LEADER_ELECTION}
      fatal: true
      lock: any
      name: {default: 58ac56fa.applicationsets.argoproj.io}
      namespace: {default: (own)}
      # controller-runtime's defaults. No release has a flag or a variable for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
  notifications-controller:
    title: Argo CD notifications controller
    images: *images
    argument: argocd-notifications
  server:
    role: server
    images: *images
    argument: argocd-server
    reports:
      - {url: https://github.com/kubesphere/ks-devops/issues/991,
         setting: liveness.timeout, failed: 1s, cured: 10s, what: failed its probes}
  repo-server:
    role: server
    images: *images
    argument: argocd-repo-server
    reports:
      - {url: https://github.com/max-pfeiffer/proxmox-talos-opentofu/issues/15,
         setting: liveness.timeout, failed: 1s, what: killed by its probe}
      - {url: https://github.com/projectbluefin/lab/pull/598,
         setting: limits.memory, failed: 256Mi, what: OOM-killed, scale: rendering with an empty cache}
      - {url: https://github.com/bitnami/charts/issues/27091,
         setting: limits.memory, failed: 500Mi, what: OOM-killed, scale: several Helm applications at once}
      - {url: https://github.com/redhat-developer/gitops-operator/issues/184,
         setting: limits.memory, failed: 512Mi, cured: 1Gi, what: OOM-killed}
  commit-server: {role: server, images: *images, argument: argocd-commit-server}

charts:
  argo-cd:
    nicknames: [argocd]
    publishers: [argoproj.github.io/argo-helm, ghcr.io/argoproj/argo-helm, github.com/argoproj/argo-helm]
    oldest: 5.29.1
    newest: 10.1.1
    installs:
      {5.29.1: 2.6.7, 5.30.0: 2.7.0, 5.31.1: 2.7.1,
       5.33.2: 2.7.2, 5.34.5: 2.7.3, 5.35.1: 2.7.4, 5.36.2: 2.7.5, 5.36.5: 2.7.6, 5.37.1: 2.7.7,
       5.41.1: 2.7.8, 5.41.2: 2.7.9, 5.42.1: 2.7.10, 5.42.3: 2.7.11, 5.43.0: 2.8.0, 5.43.5: 2.8.1, 5.43.6: 2.8.2,
       5.45.3: 2.8.3, 5.46.3: 2.8.4, 5.48.0: 2.8.5, 5.50.0: 2.8.6, 5.51.0: 2.9.0, 5.51.2: 2.9.1, 5.51.4: 2.9.2,
       5.51.6: 2.9.3, 5.53.1: 2.9.4, 5.53.2: 2.9.5, 5.53.13: 2.9.6, 5.55.0: 2.10.0, 6.0.14: 2.10.1, 6.5.1: 2.10.2,
       6.7.2: 2.10.3, 6.7.3: 2.10.4, 6.7.4: 2.10.5, 6.7.10: 2.10.6, 6.7.12: 2.10.7, 6.7.16: 2.10.8, 6.7.18: 2.10.9,
       6.8.0: 2.11.0, 6.10.0: 2.11.1, 6.11.1: 2.11.2, 7.1.2: 2.11.3, 7.3.4: 2.11.4, 7.3.7: 2.11.5, 7.3.10: 2.11.6,
       7.3.11: 2.11.7, 7.4.0: 2.12.0, 7.4.4: 2.12.1, 7.4.5: 2.12.2, 7.4.7: 2.12.3, 7.6.5: 2.12.4, 7.6.11: 2.12.5,
       7.6.12: 2.12.6, 7.7.0: 2.13.0, 7.7.4: 2.13.1, 7.7.10: 2.13.2, 7.7.13: 2.13.3, 7.7.22: 2.13.4, 7.8.0: 2.14.1,
       7.8.1: 2.14.2, 7.8.6: 2.14.3, 7.8.8: 2.14.4, 7.8.10: 2.14.5, 7.8.12: 2.14.6, 7.8.13: 2.14.7, 7.8.14: 2.14.8,
       7.8.22: 2.14.9, 7.8.25: 2.14.10, 7.8.28: 2.14.11, 8.0.0: 3.0.0, 8.0.2: 3.0.1, 8.0.5: 3.0.2, 8.0.7: 3.0.3,
       8.0.11: 3.0.4, 8.0.13: 3.0.5, 8.0.17: 3.0.6, 8.1.3: 3.0.11, 8.2.2: 3.0.12, 8.3.0: 3.1.0, 8.3.1: 3.1.1,
       8.3.4: 3.1.3, 8.3.5: 3.1.4, 8.3.6: 3.1.5, 8.5.2: 3.1.6, 8.5.5: 3.1.7, 8.5.8: 3.1.8, 9.0.1: 3.1.9, 9.1.0: 3.2.0,
       9.1.5: 3.2.1, 9.1.9: 3.2.2, 9.2.1: 3.2.3, 9.3.1: 3.2.4, 9.3.4: 3.2.5, 9.3.5: 3.2.6, 9.4.0: 3.3.0, 9.4.3: 3.3.1,
       9.4.4: 3.3.2, 9.4.10: 3.3.3, 9.4.11: 3.3.4, 9.4.16: 3.3.5, 9.4.17: 3.3.6, 9.5.2: 3.3.7, 9.5.3: 3.3.8,
       9.5.11: 3.3.9, 9.5.12: 3.4.1, 9.5.14: 3.4.2, 9.5.16: 3.4.3, 9.5.22: 3.4.4}
    signature:
      - [configs.cm]
      - [configs.params]
      - [configs.rbac]
      - [configs.cmp]
      - [configs.repositories]
      - [configs.credentialTemplates]
      - [configs.clusterCredentials]
      - [configs.secret.argocdServerAdminPassword]
      - [configs.secret.createSecret]
      - [repoServer]
      - [applicationSet]
      - [redisSecretInit]
      - [server.ingressGrpc]
      - [server.rbacConfig]
      - [controller.dynamicClusterDistribution]
      - [redis-ha, controller, server]
      - [dex.enabled, notifications.enabled]
    defaults:
      global: {}
      crds: {install: true}
      configs:
        params: {create: true}
      controller:
        name: application-controller
        replicas: 1
        readinessProbe: &enabled {enabled: true, initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 1, failureThreshold: 3}
        startupProbe: &startup {initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 1, failureThreshold: 20}
      applicationSet:
        name: applicationset-controller
        replicas: 1
        livenessProbe: &optional {initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 1, failureThreshold: 3}
        readinessProbe: *optional
        startupProbe: *startup
      notifications:
        {enabled: true, name: notifications-controller, livenessProbe: *optional, readinessProbe: *optional, startupProbe: *startup}
      server: {name: server, replicas: 1, livenessProbe: *enabled, readinessProbe: *enabled, startupProbe: *startup}
      repoServer: {name: repo-server, replicas: 1, livenessProbe: *enabled, readinessProbe: *enabled, startupProbe: *startup}
      commitServer:
        name: commit-server
        livenessProbe: {enabled: true, initialDelaySeconds: 30, periodSeconds: 30, timeoutSeconds: 5, failureThreshold: 3}
        readinessProbe: {enabled: true, initialDelaySeconds: 5, periodSeconds: 10, timeoutSeconds: 1, failureThreshold: 3}
        startupProbe: *startup
    ignored:
      resources: controller.resources
      global.resources: controller.resources
      applicationController.resources: controller.resources
      reposerver.resources: repoServer.resources
      repo-server.resources: repoServer.resources
      applicationset.resources: applicationSet.resources
      applicationSetController.resources: applicationSet.resources
      notificationsController.resources: notifications.resources
      controller.replicaCount: controller.replicas
      server.replicaCount: server.replicas
      repoServer.replicaCount: repoServer.replicas
      applicationSet.replicaCount: applicationSet.replicas
      notifications.replicas: false
      notifications.replicaCount: false
      commitServer.replicas: false
      controller.livenessProbe: false
      applicationSet.args.enableLeaderElection: configs.params."applicationsetcontroller.enable.leader.election"
    crds: {ship: templates, switch: [.crds.install]}
    workloads:
      application-controller:
        name: argocd-application-controller
        container: .controller.name
        kind: {if: controller.dynamicClusterDistribution, then: Deployment, else: StatefulSet}
        replicas: .controller.replicas
        tag: [.controller.image.tag, .global.image.tag]
        priorityClassName: [.controller.priorityClassName, .global.priorityClassName]
        hostNetwork: .controller.hostNetwork
        resources: .controller.resources
        readinessProbe:
          from: .controller.readinessProbe
          fields: &timings [initialDelaySeconds, periodSeconds, timeoutSeconds, failureThreshold]
        # Only the StatefulSet's template has it.
        startupProbe:
          if: controller.startupProbe.enabled && !(controller.dynamicClusterDistribution)
          then: {from: .controller.startupProbe, fields: *timings}
      applicationset-controller:
        name: argocd-applicationset-controller
        container: .applicationSet.name
        # The election switch is then in a ConfigMap that the user brings.
        unknownIf: configs.params.create == `false` && (applicationSet.replicas > `1` || applicationSet.replicaCount > `1`)
        replicas: .applicationSet.replicas
        tag: [.applicationSet.image.tag, .global.image.tag]
        priorityClassName: [.applicationSet.priorityClassName, .global.priorityClassName]
        resources: .applicationSet.resources
        livenessProbe: {if: applicationSet.livenessProbe.enabled, then: {from: .applicationSet.livenessProbe, fields: *timings}}
        readinessProbe: {if: applicationSet.readinessProbe.enabled, then: {from: .applicationSet.readinessProbe, fields: *timings}}
        startupProbe: {if: applicationSet.startupProbe.enabled, then: {from: .applicationSet.startupProbe, fields: *timings}}
        args: [{list: .applicationSet.extraArgs}]
        env:
          - name: ARGOCD_APPLICATIONSET_CONTROLLER_ENABLE_LEADER_ELECTION
            value:
              if: configs.params."applicationsetcontroller.enable.leader.election" != `null`
              then: .configs.params."applicationsetcontroller.enable.leader.election"
              else: {if: "applicationSet.replicas > `1`", then: "true", else: "false"}
      notifications-controller:
        name: argocd-notifications-controller
        container: .notifications.name
        if: notifications.enabled
        replicas: 1
        tag: [.notifications.image.tag, .global.image.tag]
        priorityClassName: [.notifications.priorityClassName, .global.priorityClassName]
        resources: .notifications.resources
        livenessProbe: {if: notifications.livenessProbe.enabled, then: {from: .notifications.livenessProbe, fields: *timings}}
        readinessProbe: {if: notifications.readinessProbe.enabled, then: {from: .notifications.readinessProbe, fields: *timings}}
        startupProbe: {if: notifications.startupProbe.enabled, then: {from: .notifications.startupProbe, fields: *timings}}
      server:
        name: argocd-server
        container: .server.name
        replicas: {if: server.autoscaling.enabled, else: .server.replicas}
        tag: [.server.image.tag, .global.image.tag]
        priorityClassName: [.server.priorityClassName, .global.priorityClassName]
        hostNetwork: .server.hostNetwork
        resources: .server.resources
        livenessProbe: {if: server.livenessProbe.enabled, then: {from: .server.livenessProbe, fields: *timings}}
        readinessProbe: {if: server.readinessProbe.enabled, then: {from: .server.readinessProbe, fields: *timings}}
        startupProbe: {if: server.startupProbe.enabled, then: {from: .server.startupProbe, fields: *timings}}
      repo-server:
        name: argocd-repo-server
        container: .repoServer.name
        replicas: {if: repoServer.autoscaling.enabled, else: .repoServer.replicas}
        tag: [.repoServer.image.tag, .global.image.tag]
        priorityClassName: [.repoServer.priorityClassName, .global.priorityClassName]
        hostNetwork: .repoServer.hostNetwork
        resources: .repoServer.resources
        livenessProbe: {if: repoServer.livenessProbe.enabled, then: {from: .repoServer.livenessProbe, fields: *timings}}
        readinessProbe: {if: repoServer.readinessProbe.enabled, then: {from: .repoServer.readinessProbe, fields: *timings}}
        startupProbe: {if: repoServer.startupProbe.enabled, then: {from: .repoServer.startupProbe, fields: *timings}}
      commit-server:
        name: argocd-commit-server
        container: .commitServer.name
        if: commitServer.enabled
        tag: [.commitServer.image.tag, .global.image.tag]
        priorityClassName: [.commitServer.priorityClassName, .global.priorityClassName]
        hostNetwork: .commitServer.hostNetwork
        resources: .commitServer.resources
        livenessProbe: {if: commitServer.livenessProbe.enabled, then: {from: .commitServer.livenessProbe, fields: *timings}}
        readinessProbe: {if: commitServer.readinessProbe.enabled, then: {from: .commitServer.readinessProbe, fields: *timings}}
        startupProbe: {if: commitServer.startupProbe.enabled, then: {from: .commitServer.startupProbe, fields: *timings}}
    versions:
      <9.7.0:
        ignored:
          controller.startupProbe: false
          applicationSet.startupProbe: false
          notifications.startupProbe: false
          server.startupProbe: false
          repoServer.startupProbe: false
          commitServer.startupProbe: false
        workloads:
          application-controller: &no-startup {startupProbe: null}
          applicationset-controller: *no-startup
          notifications-controller: *no-startup
          server: *no-startup
          repo-server: *no-startup
          commit-server: *no-startup
      # 9.2.2 added the probes' switches without defaults, which turned them off.
      <9.2.3:
        defaults:
          server: &unset {livenessProbe: {enabled: null}, readinessProbe: {enabled: null}}
          repoServer: *unset
      <9.2.2:
        workloads:
          server: &always {livenessProbe: {if: "`true`"}, readinessProbe: {if: "`true`"}}
          repo-server: *always
      <7.8.0:
        workloads: {commit-server: null}
      <7.4.3:
        ignored: {notifications.livenessProbe: false, notifications.readinessProbe: false}
        workloads:
          notifications-controller: {livenessProbe: null, readinessProbe: null}
      <6.9.0:
        defaults:
          applicationSet: {enabled: true}
        workloads:
          applicationset-controller: {if: applicationSet.enabled}
      <6.4.0:
        workloads:
          application-controller: {kind: StatefulSet}
      <6.0.0:
        ignored: {applicationSet.replicaCount: null}
      # The replica count had its new key, but the election still followed the old one.
      <5.46.1:
        workloads:
          applicationset-controller:
            env:
              - name: ARGOCD_APPLICATIONSET_CONTROLLER_ENABLE_LEADER_ELECTION
                value:
                  if: configs.params."applicationsetcontroller.enable.leader.election" != `null`
                  then: .configs.params."applicationsetcontroller.enable.leader.election"
                  else: {if: "applicationSet.replicaCount > `1`", then: "true", else: "false"}
      <5.43.2:
        defaults:
          applicationSet: {replicas: null, replicaCount: 1}
        ignored: {applicationSet.replicas: applicationSet.replicaCount}
        workloads:
          applicationset-controller: {replicas: .applicationSet.replicaCount}

crds:
  groups: [argoproj.io]
  # Rollouts, Workflows and Events use the group too.
  plurals: [applications, applicationsets, appprojects]
  repositories: [argoproj/argo-cd]
  upstream: {paths: [manifests/crds/*-crd.yaml], since: 2.4.0}
  upgradeWith: manifests/crds of argoproj/argo-cd at the controller's version, applied server-side
  # The application controller runs without the ApplicationSet CRD.
  needs: {applications.argoproj.io: v1alpha1, appprojects.argoproj.io: v1alpha1}
