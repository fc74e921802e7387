# The manifests that products publish at GitHub, which kustomizations name as remote bases.
#
# Each was read at every stable tag from `oldest` to `newest` of its first repository, unless `source` says otherwise.
# An older release is not recognised. `resources` count only within that range, and are unknown without a `newest`.
#
#   manifests   `assets` are attached to a release, and `paths` are files or folders of the repository; * matches anything.
#               `crds: false` if it leaves out the CRDs, `tagged: false` if its images are not those of its release, and
#               `workloads` if it has only some.
#   workloads   A Deployment unless it has a `kind`, in every release unless it has `versions`.
#               `container` defaults to its name, and `after` lists the containers
#               before that one. `program` is the argument by which the profile tells what the image runs. The first
#               entry of `resources` that fits the version counts.
products:
  argo-cd:
    repositories: [argoproj/argo-cd]
    source: the files in manifests/ and manifests/ha, which are built from the folders
    oldest: 2.4.0
    newest: 3.5.1
    manifests:
      - paths: [manifests/install.yaml, manifests/ha/install.yaml, manifests/cluster-install, manifests/ha/cluster-install]
        workloads: &argo-cd
          [argocd-application-controller, argocd-applicationset-controller, argocd-notifications-controller,
           argocd-repo-server, argocd-server]
      - paths: [manifests/install-with-hydrator.yaml, manifests/ha/install-with-hydrator.yaml]
      - paths:
          [manifests/namespace-install.yaml, manifests/ha/namespace-install.yaml, manifests/namespace-install,
           manifests/ha/namespace-install]
        crds: false
        workloads: *argo-cd
      - paths: [manifests/core-install.yaml, manifests/core-install]
        workloads: [argocd-application-controller, argocd-applicationset-controller, argocd-repo-server]
      - {paths: [manifests/crds], workloads: []}
    workloads:
      argocd-application-controller:
        {kind: StatefulSet, image: argoproj/argocd, program: argocd-application-controller, resources: &none {"*": {}}}
      argocd-applicationset-controller: {image: argoproj/argocd, program: argocd-applicationset-controller, resources: *none}
      argocd-notifications-controller: {image: argoproj/argocd, program: argocd-notifications, resources: *none}
      argocd-repo-server: {image: argoproj/argocd, program: argocd-repo-server, resources: *none}
      argocd-commit-server: {image: argoproj/argocd, program: argocd-commit-server, resources: *none}
      argocd-server: {image: argoproj/argocd, program: argocd-server, resources: *none}

  argo-events:
    repositories: [argoproj/argo-events]
    source: manifests/{install,namespace-install}.yaml, which .github/workflows/release.yml attaches
    oldest: 1.7.0
    newest: 1.9.11
    manifests:
      - assets: &install [install.yaml, namespace-install.yaml]
        paths: [manifests/install.yaml, manifests/namespace-install.yaml, manifests/cluster-install, manifests/namespace-install]
    workloads:
      controller-manager: {image: argoproj/argo-events, program: controller, resources: *none}

  argo-rollouts:
    repositories: [argoproj/argo-rollouts]
    source: manifests/{install,namespace-install}.yaml, which .github/workflows/release.yaml tags and attaches
    oldest: 1.0.0
    newest: 1.9.1
    manifests:
      - {assets: *install}
      - {paths: [manifests/install.yaml, manifests/namespace-install.yaml, manifests/cluster-install], tagged: false}
    workloads:
      argo-rollouts: {image: argoproj/argo-rollouts, resources: {<1.7.1: {}, "*": {limits: {ephemeral-storage: 1Gi}}}}

  argo-workflows:
    repositories: [argoproj/argo-workflows]
    source: manifests/cluster-install and manifests/base, from which the Makefile builds and tags the assets
    oldest: 3.4.0
    newest: 4.1.2
    manifests:
      - {assets: *install}
      - {paths: [manifests/cluster-install], tagged: false}
    workloads:
      workflow-controller: {image: argoproj/workflow-controller, resources: *none}
      argo-server: {image: argoproj/argocli, program: server, resources: *none}

  argocd-image-updater:
    repositories: [argoproj-labs/argocd-image-updater]
    source: manifests/install.yaml, and config/install.yaml from 1.0.0
    oldest: 0.12.0
    newest: 1.3.0
    manifests:
      - {paths: [manifests/install.yaml], workloads: [argocd-image-updater]}
      - {paths: [config/install.yaml], workloads: [argocd-image-updater-controller]}
    workloads:
      argocd-image-updater:
        image: argoprojlabs/argocd-image-updater
        resources: {<0.18.0: {}, "*": &updater {requests: {cpu: 250m, memory: 512Mi}, limits: {cpu: 500m, memory: 1024Mi}}}
      argocd-image-updater-controller: {image: argoprojlabs/argocd-image-updater, resources: {"*": *updater}}

  aws-load-balancer-controller:
    repositories: [kubernetes-sigs/aws-load-balancer-controller]
    source: v2.8.0 and v3.5.0 only; docs/deploy/installation.md and config/default
    oldest: 2.8.0
    manifests:
      - {assets: [v*_full.yaml]}
    workloads:
      aws-load-balancer-controller: {container: controller, image: eks/aws-load-balancer-controller}

  awx-operator:
    repositories: [ansible/awx-operator]
    source: config/default
    oldest: 1.0.0
    newest: 2.19.1
    manifests:
      - {paths: [config/default], tagged: false}
    workloads:
      awx-operator-controller-manager:
        container: awx-manager
        after: [kube-rbac-proxy]
        image: ansible/awx-operator
        resources:
          <2.9.0: {requests: {cpu: 50m, memory: 32Mi}, limits: {cpu: 2000m, memory: 4096Mi}}
          "*": {requests: {cpu: 50m, memory: 32Mi}, limits: {cpu: 1500m, memory: 960Mi}}

  cert-manager:
    repositories: [cert-manager/cert-manager, jetstack/cert-manager]
    source: deploy/charts/cert-manager, which make/manifests.mk renders without setting any resources
    oldest: 1.11.0
    newest: 1.21.1
    manifests:
      - {assets: [cert-manager.yaml]}
    workloads:
      cert-manager: {container: cert-manager-controller, image: jetstack/cert-manager-controller, resources: *none}
      cert-manager-cainjector: {image: jetstack/cert-manager-cainjector, resources: *none}
      cert-manager-webhook: {image: jetstack/cert-manager-webhook, resources: *none}

  cloudnative-pg:
    repositories: [cloudnative-pg/cloudnative-pg]
    source: releases/cnpg-VERSION.yaml
    oldest: 1.18.0
    newest: 1.30.0
    manifests:
      - {assets: [cnpg-*.yaml], paths: [releases/cnpg-*.yaml], versionInPath: true}
    workloads:
      cnpg-controller-manager:
        container: manager
        image: cloudnative-pg/cloudnative-pg
        program: controller
        resources: {"*": {requests: {cpu: 100m, memory: 100Mi}, limits: {cpu: 100m, memory: 200Mi}}}

  descheduler:
    repositories: [kubernetes-sigs/descheduler]
    source: kubernetes/deployment, whose image often lags behind the tag
    oldest: 0.26.0
    newest: 0.36.0
    manifests:
      - {paths: [kubernetes/deployment], tagged: false}
    workloads:
      descheduler: {image: descheduler/descheduler, resources: {"*": {requests: {cpu: 500m, memory: 256Mi}}}}

  dragonfly-operator:
    repositories: [dragonflydb/dragonfly-operator]
    source: manifests/dragonfly-operator.yaml
    oldest: 1.0.0
    newest: 1.6.1
    manifests:
      - {paths: [manifests/dragonfly-operator.yaml]}
    workloads:
      dragonfly-operator-controller-manager:
        container: manager
        after: [kube-rbac-proxy]
        image: dragonflydb/operator
        resources: {"*": {requests: {cpu: 10m, memory: 64Mi}, limits: {cpu: 500m, memory: 128Mi}}}

  envoy-gateway:
    repositories: [envoyproxy/gateway]
    source: v1.0.0 and v1.4.0 only; charts/gateway-helm, which tools/make renders
    oldest: 1.0.0
    manifests:
      - {assets: [install.yaml]}
    workloads:
      envoy-gateway: {image: envoyproxy/gateway}

  external-dns:
    repositories: [kubernetes-sigs/external-dns]
    source: kustomize
    oldest: 0.13.0
    newest: 0.22.0
    manifests:
      - {paths: [kustomize], tagged: false}
    workloads:
      external-dns: {image: external-dns/external-dns, resources: *none}

  external-secrets:
    repositories: [external-secrets/external-secrets]
    source: v0.9.0, v0.10.0, v0.20.0 and v2.9.0 only; the Makefile renders the chart with deploy/manifests/helm-values.yaml
    oldest: 0.9.0
    manifests:
      - {assets: [external-secrets.yaml]}
    workloads:
      external-secrets: {image: external-secrets/external-secrets}
      external-secrets-webhook: {container: webhook, image: external-secrets/external-secrets, program: webhook}
      external-secrets-cert-controller:
        {container: cert-controller, image: external-secrets/external-secrets, program: certcontroller}

  flux:
    repositories: [fluxcd/flux2]
    source: v2.0.0, v2.6.0, v2.7.0 and v2.9.4 only; manifests/install, which .github/workflows/release.yaml builds
    oldest: 2.0.0
    manifests:
      # Each controller has version numbers of its own.
      - {assets: [install.yaml], paths: [manifests/install], tagged: false}
    workloads:
      source-controller: {container: manager, image: fluxcd/source-controller}
      kustomize-controller: {container: manager, image: fluxcd/kustomize-controller}
      helm-controller: {container: manager, image: fluxcd/helm-controller}
      notification-controller: {container: manager, image: fluxcd/notification-controller}
      image-reflector-controller: {container: manager, image: fluxcd/image-reflector-controller}
      image-automation-controller: {container: manager, image: fluxcd/image-automation-controller}

  flux-operator:
    repositories: [controlplaneio-fluxcd/flux-operator]
    source: v0.20.0 and v0.58.1 only; config/default, which .github/workflows/release.yaml builds
    oldest: 0.20.0
    manifests:
      - {assets: [install.yaml]}
    workloads:
      flux-operator: {container: manager, image: controlplaneio-fluxcd/flux-operator}

  gatekeeper:
    repositories: [open-policy-agent/gatekeeper]
    source: deploy/gatekeeper.yaml
    oldest: 3.9.0
    newest: 3.23.0
    manifests:
      - {paths: [deploy/gatekeeper.yaml]}
    workloads:
      gatekeeper-audit:
        container: manager
        image: openpolicyagent/gatekeeper
        program: --operation=audit
        resources: &gatekeeper
          <3.11.0: {requests: {cpu: 100m, memory: 256Mi}, limits: {cpu: 1000m, memory: 512Mi}}
          "*": {requests: {cpu: 100m, memory: 512Mi}, limits: {memory: 512Mi}}
      gatekeeper-controller-manager:
        {container: manager, image: openpolicyagent/gatekeeper, program: --operation=webhook, resources: *gatekeeper}

  gateway-api:
    repositories: [kubernetes-sigs/gateway-api]
    source: v1.0.0, v1.1.0 and v1.6.1 only; config/crd, from which hack/build-install-yaml.sh makes the assets
    manifests:
      - {assets: [standard-install.yaml, experimental-install.yaml], paths: [config/crd, config/crd/*], workloads: []}

  grafana-operator:
    repositories: [grafana/grafana-operator, grafana-operator/grafana-operator]
    source: v5.0.0, v5.10.0 and v5.24.0 only; deploy/kustomize, from which the Makefile builds the assets
    oldest: 5.0.0
    manifests:
      - {assets: [kustomize-cluster_scoped.yaml, kustomize-namespace_scoped.yaml]}
    workloads:
      grafana-operator-controller-manager: {container: manager, image: grafana/grafana-operator}

  hcloud-cloud-controller-manager:
    repositories: [hetznercloud/hcloud-cloud-controller-manager]
    source: deploy/{ccm,ccm-networks}.yaml, which .goreleaser.yml attaches
    oldest: 1.16.0
    newest: 1.35.0
    manifests:
      - {assets: [ccm.yaml, ccm-networks.yaml], paths: [deploy/ccm.yaml, deploy/ccm-networks.yaml]}
    workloads:
      hcloud-cloud-controller-manager:
        {image: hetznercloud/hcloud-cloud-controller-manager, resources: {"*": {requests: {cpu: 100m, memory: 50Mi}}}}

  ingress-nginx:
    repositories: [kubernetes/ingress-nginx]
    source: deploy/static/provider. Exoscale's is a DaemonSet, and is left out
    tagPrefix: controller-
    oldest: 1.0.0
    newest: 1.15.1
    manifests:
      - paths:
          [deploy/static/provider/aws, deploy/static/provider/aws/deploy.yaml, deploy/static/provider/baremetal*,
           deploy/static/provider/cloud*, deploy/static/provider/do*, deploy/static/provider/kind*,
           deploy/static/provider/oracle*, deploy/static/provider/scw*]
    workloads:
      ingress-nginx-controller:
        {container: controller, image: ingress-nginx/controller, resources: {"*": {requests: {cpu: 100m, memory: 90Mi}}}}

  intel-device-plugins-operator:
    repositories: [intel/intel-device-plugins-for-kubernetes]
    source: deployments/operator/default
    oldest: 0.26.2
    newest: 0.36.0
    manifests:
      - {paths: [deployments/operator/default]}
    workloads:
      intel-deviceplugins-controller-manager: &intel
        versions: ">=0.32.0"
        container: manager
        image: intel/intel-deviceplugin-operator
        resources: {"*": {requests: {cpu: 100m, memory: 100Mi}, limits: {cpu: 100m, memory: 120Mi}}}
      inteldeviceplugins-controller-manager: {<<: *intel, versions: <0.32.0}

  jaeger-operator:
    repositories: [jaegertracing/jaeger-operator]
    source: config/default, from which the Makefile builds the asset
    oldest: 1.46.0
    newest: 1.65.0
    manifests:
      - {assets: [jaeger-operator.yaml], paths: [config/default]}
    workloads:
      jaeger-operator: {image: jaegertracing/jaeger-operator, resources: {"*": {requests: {cpu: 100m, memory: 128Mi}}}}

  keda:
    repositories: [kedacore/keda]
    source: config/default, which the Makefile's target `release` tags and builds
    oldest: 2.8.0
    newest: 2.20.2
    manifests:
      - {assets: [keda-*-core.yaml], workloads: [keda-operator, keda-metrics-apiserver]}
      - {assets: ["keda-*[0-9].yaml"]}
    workloads:
      keda-operator:
        image: kedacore/keda
        resources: &keda {"*": {requests: {cpu: 100m, memory: 100Mi}, limits: {cpu: 1000m, memory: 1000Mi}}}
      keda-metrics-apiserver: {image: kedacore/keda-metrics-apiserver, resources: *keda}
      keda-admission:
        {versions: ">=2.10.0", container: keda-admission-webhooks, image: kedacore/keda-admission-webhooks, resources: *keda}

  kube-state-metrics:
    repositories: [kubernetes/kube-state-metrics]
    source: examples/standard, which kustomization.yaml lists
    oldest: 2.4.0
    newest: 2.20.0
    manifests:
      - {paths: ["", examples/standard, examples/standard/deployment.yaml]}
    workloads:
      kube-state-metrics: {image: kube-state-metrics/kube-state-metrics, resources: *none}

  kyverno:
    repositories: [kyverno/kyverno]
    source: config/install-latest-testing.yaml, and charts/kyverno, which the Makefile renders for that and for a release
    oldest: 1.10.0
    newest: 1.19.0
    manifests:
      - {assets: [install.yaml]}
    workloads:
      kyverno-admission-controller:
        container: kyverno
        image: kyverno/kyverno
        resources: {"*": {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 384Mi}}}
      kyverno-background-controller:
        container: controller
        image: kyverno/background-controller
        resources: &kyverno {"*": {requests: {cpu: 100m, memory: 64Mi}, limits: {memory: 128Mi}}}
      kyverno-cleanup-controller: {container: controller, image: kyverno/cleanup-controller, resources: *kyverno}
      kyverno-reports-controller: {container: controller, image: kyverno/reports-controller, resources: *kyverno}

  metallb:
    repositories: [metallb/metallb]
    source: config/manifests/metallb-{native,frr}.yaml, which are built from the folders
    oldest: 0.13.2
    newest: 0.16.1
    manifests:
      - paths:
          [config/manifests/metallb-native*.yaml, config/manifests/metallb-frr.yaml,
           config/manifests/metallb-frr-prometheus.yaml, config/native, config/frr]
    workloads:
      controller: {image: metallb/controller, resources: *none}

  metrics-server:
    repositories: [kubernetes-sigs/metrics-server]
    source: manifests/overlays (manifests/release before 0.7.0), from which the Makefile builds the assets
    oldest: 0.6.0
    newest: 0.9.0
    manifests:
      - {assets: [components.yaml, high-availability*.yaml], paths: [manifests/release, manifests/overlays/release*]}
    workloads:
      metrics-server: {image: metrics-server/metrics-server, resources: {"*": {requests: {cpu: 100m, memory: 200Mi}}}}

  node-feature-discovery:
    repositories: [kubernetes-sigs/node-feature-discovery]
    source: deployment/overlays/default
    oldest: 0.13.0
    newest: 0.19.0
    manifests:
      - {paths: [deployment/overlays/default]}
    workloads:
      nfd-master:
        image: nfd/node-feature-discovery
        program: nfd-master
        resources:
          <0.16.0: {}
          <0.19.0: {requests: {cpu: 100m, memory: 128Mi}, limits: {cpu: 300m, memory: 4Gi}}
          "*": {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 4Gi}}
      nfd-gc:
        versions: ">=0.15.0"
        image: nfd/node-feature-discovery
        program: nfd-gc
        resources:
          <0.16.0: {}
          <0.19.0: {requests: {cpu: 10m, memory: 128Mi}, limits: {cpu: 20m, memory: 1Gi}}
          "*": {requests: {cpu: 10m, memory: 128Mi}, limits: {memory: 1Gi}}

  opentelemetry-operator:
    repositories: [open-telemetry/opentelemetry-operator]
    source: v0.100.0, v0.120.0 and v0.158.0 only; config/default, which the Makefile builds
    oldest: 0.100.0
    manifests:
      - {assets: [opentelemetry-operator.yaml]}
    workloads:
      opentelemetry-operator-controller-manager: {container: manager, image: opentelemetry-operator/opentelemetry-operator}

  plugin-barman-cloud:
    repositories: [cloudnative-pg/plugin-barman-cloud]
    source: manifest.yaml, which Taskfile.yml builds again with the release's image
    oldest: 0.1.0
    newest: 0.14.0
    manifests:
      - {assets: [manifest.yaml]}
    workloads:
      barman-cloud: {image: cloudnative-pg/plugin-barman-cloud, resources: *none}

  prometheus-operator:
    repositories: [prometheus-operator/prometheus-operator]
    source: bundle.yaml, and from 0.85.0 example/rbac/prometheus-operator, of which it is made
    oldest: 0.50.0
    newest: 0.93.0
    manifests:
      - {assets: [bundle.yaml], paths: ["", bundle.yaml]}
    workloads:
      prometheus-operator:
        image: prometheus-operator/prometheus-operator
        resources: {"*": {requests: {cpu: 100m, memory: 100Mi}, limits: {cpu: 200m, memory: 200Mi}}}

  reloader:
    repositories: [stakater/Reloader]
    source: deployments/kubernetes/reloader.yaml and manifests/deployment.yaml beside it
    oldest: 1.2.0
    newest: 1.4.21
    manifests:
      - {paths: [deployments/kubernetes/reloader.yaml, deployments/kubernetes]}
    workloads:
      reloader-reloader:
        {image: stakater/reloader, resources: {"*": {requests: {cpu: 10m, memory: 512Mi}, limits: {cpu: 1, memory: 512Mi}}}}

  rook:
    repositories: [rook/rook]
    source: deploy/examples/{operator,common}.yaml
    oldest: 1.10.0
    newest: 1.20.6
    manifests:
      - {paths: [deploy/examples/operator.yaml], crds: false}
      - {paths: [deploy/examples/common.yaml], workloads: []}
    workloads:
      rook-ceph-operator: {image: rook/ceph, program: operator, resources: *none}

  sealed-secrets:
    repositories: [bitnami-labs/sealed-secrets]
    source: v0.18.0 and v0.36.6 only; controller-norbac.jsonnet, from which the Makefile builds the asset
    oldest: 0.18.0
    manifests:
      - {assets: [controller.yaml]}
    workloads:
      sealed-secrets-controller: {image: bitnami/sealed-secrets-controller}

  snapshot-controller:
    repositories: [kubernetes-csi/external-snapshotter]
    source: deploy/kubernetes/snapshot-controller, whose image lags behind the tag, and client/config/crd
    oldest: 5.0.0
    newest: 8.6.0
    manifests:
      - paths: [deploy/kubernetes/snapshot-controller, deploy/kubernetes/snapshot-controller/setup-snapshot-controller.yaml]
        tagged: false
        crds: false
      - {paths: [client/config/crd, deploy/kubernetes/snapshot-controller/rbac-snapshot-controller.yaml], workloads: []}
    workloads:
      snapshot-controller: {image: sig-storage/snapshot-controller, resources: *none}

  strimzi:
    repositories: [strimzi/strimzi-kafka-operator]
    source: install/cluster-operator, whose files the Makefile joins
    oldest: 0.35.0
    newest: 1.2.0
    manifests:
      - {assets: [strimzi-cluster-operator-*.yaml]}
    workloads:
      strimzi-cluster-operator:
        image: strimzi/operator
        program: cluster_operator_run.sh
        resources: {"*": {requests: {cpu: 200m, memory: 384Mi}, limits: {cpu: 1000m, memory: 384Mi}}}

  trivy-operator:
    repositories: [aquasecurity/trivy-operator]
    source: deploy/static/trivy-operator.yaml
    oldest: 0.24.1
    newest: 0.32.0
    manifests:
      - {paths: [deploy/static/trivy-operator.yaml]}
    workloads:
      trivy-operator: {image: aquasec/trivy-operator, resources: *none}

# OLM packages that install a profiled product itself, with its `image` and `program` as above.
packages:
  # ansible/awx-operator hack/publish-to-operator-hub.sh
  awx-operator: {image: ansible/awx-operator}
  # cloudnative-pg/cloudnative-pg Makefile, the target olm-bundle
  cloudnative-pg: {image: cloudnative-pg/cloudnative-pg, program: controller}
  # controlplaneio-fluxcd/flux-operator config/olm/bundle/metadata/annotations.yaml
  flux-operator: {image: controlplaneio-fluxcd/flux-operator}
  # open-telemetry/opentelemetry-operator bundle/community/metadata/annotations.yaml
  opentelemetry-operator: {image: opentelemetry-operator/opentelemetry-operator}
  # k8s-operatorhub/community-operators operators/strimzi-kafka-operator/0.45.0/metadata/annotations.yaml
  strimzi-kafka-operator: {image: strimzi/operator, program: cluster_operator_run.sh}
