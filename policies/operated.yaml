# The controllers that an operator makes from one custom resource. docs/inputs.md describes each form.

FluxInstance:
  sources:
    - "controlplaneio-fluxcd/flux-operator v0.58.1: config/data/flux, v2.2.3 to v2.9.4, which agree in all that is here"
    - "controlplaneio-fluxcd/flux-operator v0.58.1: internal/builder/templates.go, profiles.go; api/v1/fluxinstance_types.go"
    - "controlplaneio-fluxcd/charts, flux-instance 0.49.0: values.yaml, templates/instance.yaml"
  # The chart that makes one, and the key of its values that becomes the spec.
  chart: {name: flux-instance, key: instance}
  components: [source-controller, kustomize-controller, helm-controller, notification-controller]
  sharded:
    - source-controller
    - kustomize-controller
    - helm-controller
    - image-reflector-controller
    - image-automation-controller
    - source-watcher
  labels: {app.kubernetes.io/part-of: flux, control-plane: controller}
  # Patches may pick an argument by its position. The flags that options append, such as --concurrent, are left out.
  containers:
    kustomize-controller: &reconciler
      name: manager
      args:
        - --events-addr=http://notification-controller.flux-system.svc.cluster.local./
        - --watch-all-namespaces=true
        - --log-level=info
        - --log-encoding=json
        - --enable-leader-election
      env: [{name: RUNTIME_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
      ports: [{name: http-prom, containerPort: 8080}, {name: healthz, containerPort: 9440}]
      resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {cpu: 1000m, memory: 1Gi}}
      livenessProbe: {httpGet: {path: /healthz, port: healthz}}
      readinessProbe: {httpGet: {path: /readyz, port: healthz}}
    helm-controller: *reconciler
    image-reflector-controller: *reconciler
    image-automation-controller: *reconciler
    notification-controller:
      <<: *reconciler
      args: [--watch-all-namespaces=true, --log-level=info, --log-encoding=json, --enable-leader-election]
      ports:
        - {name: http, containerPort: 9090}
        - {name: http-webhook, containerPort: 9292}
        - {name: http-prom, containerPort: 8080}
        - {name: healthz, containerPort: 9440}
    source-controller: &store
      <<: *reconciler
      args:
        - --events-addr=http://notification-controller.flux-system.svc.cluster.local./
        - --watch-all-namespaces=true
        - --log-level=info
        - --log-encoding=json
        - --enable-leader-election
        - --storage-path=/data
        - --storage-adv-addr=source-controller.$(RUNTIME_NAMESPACE).svc.cluster.local.
      ports:
        - {name: http, containerPort: 9090}
        - {name: http-prom, containerPort: 8080}
        - {name: healthz, containerPort: 9440}
      resources: {requests: {cpu: 50m, memory: 64Mi}, limits: {cpu: 1000m, memory: 1Gi}}
      readinessProbe: {httpGet: {path: /, port: http}}
    source-watcher:
      <<: *store
      args:
        - --events-addr=http://notification-controller.flux-system.svc.cluster.local./
        - --watch-all-namespaces=true
        - --log-level=info
        - --log-encoding=json
        - --enable-leader-election
        - --storage-path=/data
        - --storage-adv-addr=source-watcher.$(RUNTIME_NAMESPACE).svc.cluster.local.
  image: fluxcd/{name}
  # The resources for each cluster.size. "*" is every component.
  sizes:
    small:
      "*": {requests: {cpu: 100m, memory: 64Mi}, limits: {cpu: 1000m, memory: 512Mi}}
    medium:
      source-controller: &medium {requests: {cpu: 100m, memory: 128Mi}, limits: {cpu: 2000m, memory: 1Gi}}
      kustomize-controller: *medium
      helm-controller: *medium
    large:
      source-controller: {requests: {cpu: 100m, memory: 256Mi}, limits: {cpu: 2000m, memory: 2Gi}}
      kustomize-controller: &large {requests: {cpu: 100m, memory: 256Mi}, limits: {cpu: 3000m, memory: 3Gi}}
      helm-controller: *large

ArgoCD:
  sources:
    - "argoproj-labs/argocd-operator, after v0.19.0-rc1: api/v1beta1/argocd_types.go"
    - "argoproj-labs/argocd-operator, after v0.19.0-rc1: controllers/argocd/{statefulset,deployment,repo_server,applicationset,notifications}.go"
    - "redhat-developer/gitops-operator, after v1.20.0: controllers/argocd/argocd.go, controllers/gitopsservice_controller.go"
  image: argoproj/argocd
  # By the block of the spec that describes each. The operator gives none of them resources.
  #   runs     `by default`, `if present` (the block is there) or `if enabled`; `enabled: false` always turns it off
  #   unless   a key of the block that takes its place
  #   fields   the key of the block for a field of the container, or for `replicas`
  workloads:
    controller:
      name: application-controller
      kind: StatefulSet
      runs: by default
      fields: {resources: resources, env: env, args: extraCommandArgs}
      container:
        name: argocd-application-controller
        command: [argocd-application-controller]
        readinessProbe: {httpGet: {path: /healthz, port: 8082}, initialDelaySeconds: 5, periodSeconds: 10}
    applicationSet:
      name: applicationset-controller
      runs: if present
      fields: {resources: resources, env: env, args: extraCommandArgs}
      container:
        name: argocd-applicationset-controller
        command: [entrypoint.sh, argocd-applicationset-controller]
    notifications:
      name: notifications-controller
      runs: if enabled
      fields: {resources: resources, env: env}
      container:
        name: argocd-notifications-controller
        command: [argocd-notifications]
        livenessProbe: {tcpSocket: {port: 9001}}
    server:
      name: server
      runs: by default
      fields: {resources: resources, env: env, args: extraCommandArgs, replicas: replicas}
      container:
        name: argocd-server
        command: [argocd-server]
        livenessProbe: &web {httpGet: {path: /healthz, port: 8080}, initialDelaySeconds: 3, periodSeconds: 30}
        readinessProbe: *web
    repo:
      name: repo-server
      runs: by default
      unless: remote
      fields: {resources: resources, env: env, args: extraRepoCommandArgs, replicas: replicas}
      container:
        name: argocd-repo-server
        command: [argocd-repo-server]
        livenessProbe: &socket {tcpSocket: {port: 8081}, initialDelaySeconds: 5, periodSeconds: 10}
        readinessProbe: *socket
  # OpenShift GitOps creates this one itself, in the namespace of the same name. A manifest is applied over it.
  created:
    openshift-gitops:
      controller: {resources: {requests: {cpu: 250m, memory: 1024Mi}, limits: {cpu: 2000m, memory: 2048Mi}}}
      applicationSet: {resources: {requests: {cpu: 250m, memory: 512Mi}, limits: {cpu: 2000m, memory: 1024Mi}}}
      server: {resources: {requests: {cpu: 125m, memory: 128Mi}, limits: {cpu: 500m, memory: 256Mi}}}
      repo: {resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {cpu: 1000m, memory: 1024Mi}}}
