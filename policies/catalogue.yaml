# Where the charts that we learn from live, most deployed first. tools/catalogue/ reads this file.
#
# product     The profile's file name.
# title       The product's name, for people.
# publishers  Every address where upstream serves the chart. Left out if the profile has them.
# aliases     Other names of a chart with the very same values.
# values      The least values without which the chart does not render.
# standIns    Dependency: the version to learn from where the one that the chart asks for cannot be had. Compare their
#             templates first. The stand-in's image tag is not learned.
# helper      It is no product, but goes under charts/ of those that depend on it.
#
# repository  On GitHub.
# folders     Where the chart has lived in it. The first that a commit has is taken.
# packages    Upstream keeps CHART-VERSION.tgz in git: in which repository (the same), branch (HEAD) and folder (the
#             top). A package wins over a tag, and a tag over a commit.
# tags        Patterns of the tags that release it. The version is Chart.yaml's, unless `stamp` sets it from the tag.
# commits     Each commit of the default branch that brings a new version in Chart.yaml releases it.
# since       The oldest version. Without it, the last one before the date below, or a lower one released after it.
#
# What upstream does to the folder when it releases, in this order. {version} is X.Y.Z.
# rename      Old path: new path.
# replace     Path: regular expression: text.
# stamp       Key of Chart.yaml: text.
# before      Version: other rename, replace or stamp for the releases below it.
since: 2023-12-25
charts:
  cert-manager:
    product: cert-manager
    title: cert-manager
    repository: cert-manager/cert-manager
    folders: [deploy/charts/cert-manager]
    tags: ["v{version}"]
    since: 1.11.0
    rename: {Chart.template.yaml: Chart.yaml}
    stamp: {version: "v{version}", appVersion: "v{version}"}
  kube-prometheus-stack:
    product: prometheus-operator
    title: prometheus-operator
    repository: prometheus-community/helm-charts
    folders: [charts/kube-prometheus-stack]
    tags: ["kube-prometheus-stack-{version}"]
    since: 46.6.0
    # Defaults of two missing dependencies, which a template reads.
    values:
      kube-state-metrics: {kubeRBACProxy: {enabled: false}}
      prometheus-node-exporter: {kubeRBACProxy: {enabled: false}}
  prometheus-operator-crds:
    product: prometheus-operator
    title: prometheus-operator
    repository: prometheus-community/helm-charts
    folders: [charts/prometheus-operator-crds]
    tags: ["prometheus-operator-crds-{version}"]
    since: 4.0.0
  external-dns:
    product: external-dns
    title: ExternalDNS
    publishers: [kubernetes-sigs.github.io/external-dns, github.com/kubernetes-sigs/external-dns]
    repository: kubernetes-sigs/external-dns
    folders: [charts/external-dns]
    tags: ["external-dns-helm-chart-{version}"]
    since: 1.12.2
  external-secrets:
    product: external-secrets
    title: External Secrets
    repository: external-secrets/external-secrets
    folders: [deploy/charts/external-secrets]
    tags: ["helm-chart-{version}"]
    since: 0.8.0
  metrics-server:
    product: metrics-server
    title: Metrics Server
    publishers: [kubernetes-sigs.github.io/metrics-server, github.com/kubernetes-sigs/metrics-server]
    repository: kubernetes-sigs/metrics-server
    folders: [charts/metrics-server]
    tags: ["metrics-server-helm-chart-{version}"]
    since: 3.10.0
  cilium:
    product: cilium-operator
    title: Cilium
    repository: cilium/charts
    packages: {}
    since: 1.14.0
  reloader:
    product: reloader
    title: Reloader
    publishers:
      - stakater.github.io/stakater-charts
      - ghcr.io/stakater/charts
      - github.com/stakater/stakater-charts
      - github.com/stakater/reloader
    repository: stakater/Reloader
    folders: [deployments/kubernetes/chart/reloader]
    tags: ["chart-v{version}"]
    packages: {repository: stakater/stakater-charts, folder: docs}
  cloudnative-pg:
    product: cloudnative-pg
    title: CloudNativePG
    repository: cloudnative-pg/charts
    folders: [charts/cloudnative-pg]
    tags: ["cloudnative-pg-v{version}"]
    packages: {branch: gh-pages}
    since: 0.18.0
  ingress-nginx:
    product: ingress-nginx
    title: ingress-nginx
    repository: kubernetes/ingress-nginx
    folders: [charts/ingress-nginx]
    tags: ["helm-chart-{version}"]
    since: 4.0.1
  keda:
    product: keda
    title: KEDA
    repository: kedacore/charts
    packages: {folder: docs}
    since: 2.10.0
  gateway-helm:
    product: envoy-gateway
    title: Envoy Gateway
    publishers: [docker.io/envoyproxy, github.com/envoyproxy/gateway]
    repository: envoyproxy/gateway
    folders: [charts/gateway-helm]
    tags: ["v{version}"]
    aliases: [envoy-gateway]
    rename: {values.tmpl.yaml: values.yaml}
    replace:
      values.yaml:
        '\$\{GatewayImage\}': docker.io/envoyproxy/gateway:v{version}
        '\$\{GatewayImagePullPolicy\}': IfNotPresent
        '\$\{ImageRepository\}': docker.io/envoyproxy/gateway
        '\$\{ImageTag\}': v{version}
    stamp: {version: "v{version}", appVersion: "v{version}"}
  gateway-crds-helm:
    product: envoy-gateway
    title: Envoy Gateway
    publishers: [docker.io/envoyproxy, github.com/envoyproxy/gateway]
    repository: envoyproxy/gateway
    folders: [charts/gateway-crds-helm]
    tags: ["v{version}"]
    rename: {values.tmpl.yaml: values.yaml}
    stamp: {version: "v{version}", appVersion: "v{version}"}
  argo-cd:
    product: argo-cd
    title: Argo CD
    repository: argoproj/argo-helm
    folders: [charts/argo-cd]
    tags: ["argo-cd-{version}"]
    since: 5.29.1
  snapshot-controller:
    product: snapshot-controller
    title: CSI snapshot controller
    publishers: [piraeus.io/helm-charts, ghcr.io/piraeusdatastore/helm-charts, github.com/piraeusdatastore/helm-charts]
    repository: piraeusdatastore/helm-charts
    folders: [charts/snapshot-controller]
    tags: ["snapshot-controller-{version}"]
  grafana-operator:
    product: grafana-operator
    title: Grafana Operator
    publishers:
      - ghcr.io/grafana/helm-charts
      - ghcr.io/grafana-operator/helm-charts
      - grafana.github.io/helm-charts
      - github.com/grafana/grafana-operator
    repository: grafana/grafana-operator
    folders: [deploy/helm/grafana-operator]
    tags: ["v{version}"]
    stamp: {version: "{version}", appVersion: "v{version}"}
    before: {5.21.0: {stamp: {version: "v{version}", appVersion: "v{version}"}}}
  rook-ceph:
    product: rook
    title: Rook
    publishers: [charts.rook.io/release, github.com/rook/rook]
    repository: rook/rook
    folders: [deploy/charts/rook-ceph]
    tags: ["v{version}"]
    replace: {values.yaml: {master: "v{version}"}}
    stamp: {version: "v{version}", appVersion: "v{version}"}
  descheduler:
    product: descheduler
    title: Descheduler
    publishers: [kubernetes-sigs.github.io/descheduler, github.com/kubernetes-sigs/descheduler]
    repository: kubernetes-sigs/descheduler
    folders: [charts/descheduler]
    tags: ["descheduler-helm-chart-{version}"]
  velero:
    product: velero
    title: Velero
    publishers: [vmware-tanzu.github.io/helm-charts, ghcr.io/vmware-tanzu/charts, github.com/vmware-tanzu/helm-charts]
    repository: vmware-tanzu/helm-charts
    folders: [charts/velero]
    tags: ["velero-{version}"]
    since: 3.1.6
  kyverno:
    product: kyverno
    title: Kyverno
    repository: kyverno/kyverno
    folders: [charts/kyverno]
    tags: ["kyverno-chart-{version}"]
    packages: {branch: gh-pages}
    since: 3.0.0
  flux2:
    product: flux
    title: Flux
    repository: fluxcd-community/helm-charts
    folders: [charts/flux2]
    tags: ["flux2-{version}"]
    since: 2.9.0
  flux-instance:
    product: flux
    title: Flux
    publishers: [ghcr.io/controlplaneio-fluxcd/charts, github.com/controlplaneio-fluxcd/charts]
    repository: controlplaneio-fluxcd/charts
    folders: [charts/flux-instance]
    tags: ["v{version}"]
    commits: true
  flux-operator:
    product: flux-operator
    title: Flux Operator
    publishers: [ghcr.io/controlplaneio-fluxcd/charts, github.com/controlplaneio-fluxcd/charts]
    repository: controlplaneio-fluxcd/charts
    folders: [charts/flux-operator]
    tags: ["v{version}"]
    commits: true
  gha-runner-scale-set-controller:
    product: actions-runner-controller
    title: Actions Runner Controller
    publishers: [ghcr.io/actions/actions-runner-controller-charts, github.com/actions/actions-runner-controller]
    repository: actions/actions-runner-controller
    folders: [charts/gha-runner-scale-set-controller]
    tags: ["gha-runner-scale-set-{version}"]
  actions-runner-controller:
    product: actions-runner-controller
    title: Actions Runner Controller
    publishers:
      - actions-runner-controller.github.io/actions-runner-controller
      - github.com/actions/actions-runner-controller
    repository: actions/actions-runner-controller
    folders: [charts/actions-runner-controller]
    tags: ["actions-runner-controller-{version}"]
  argo-workflows:
    product: argo-workflows
    title: Argo Workflows
    publishers: [argoproj.github.io/argo-helm, ghcr.io/argoproj/argo-helm, github.com/argoproj/argo-helm]
    repository: argoproj/argo-helm
    folders: [charts/argo-workflows]
    tags: ["argo-workflows-{version}"]
    since: 0.28.2
  karpenter:
    product: karpenter
    title: Karpenter
    repository: aws/karpenter-provider-aws
    folders: [charts/karpenter]
    tags: ["v{version}"]
    since: 0.27.0
    values: {settings: {clusterName: example}}
    # The image's digest is set at release too. Git has an earlier release's.
    replace: {values.yaml: {'^(    tag: v?)\d.*': '\g<1>{version}'}}
    stamp: {version: "{version}", appVersion: "{version}"}
  karpenter-crd:
    product: karpenter
    title: Karpenter
    repository: aws/karpenter-provider-aws
    folders: [charts/karpenter-crd]
    tags: ["v{version}"]
    since: 0.27.0
    stamp: {version: "{version}", appVersion: "{version}"}
  connect:
    product: onepassword-connect
    title: 1Password Connect
    publishers: [1password.github.io/connect-helm-charts, ghcr.io/1password, github.com/1password/connect-helm-charts]
    repository: 1Password/connect-helm-charts
    folders: [charts/connect]
    tags: ["connect-{version}"]
  ceph-csi-operator:
    product: ceph-csi-operator
    title: Ceph CSI operator
    publishers: [ceph.github.io/ceph-csi-operator, github.com/ceph/ceph-csi-operator]
    repository: ceph/ceph-csi-operator
    folders: [deploy/charts/ceph-csi-operator]
    tags: ["v{version}"]
    packages: {branch: gh-pages}
    stamp: {version: "{version}", appVersion: "v{version}"}
    before: {0.4.0: {stamp: {version: "{version}"}}}
  ceph-csi-drivers:
    product: ceph-csi-operator
    title: Ceph CSI operator
    publishers: [ceph.github.io/ceph-csi-operator, github.com/ceph/ceph-csi-operator]
    repository: ceph/ceph-csi-operator
    folders: [deploy/charts/ceph-csi-drivers]
    tags: ["v{version}"]
    packages: {branch: gh-pages}
    stamp: {version: "{version}", appVersion: "v{version}"}
    before: {0.4.0: {stamp: {version: "{version}"}}}
  prometheus-adapter:
    product: prometheus-adapter
    title: Prometheus Adapter
    publishers:
      - prometheus-community.github.io/helm-charts
      - ghcr.io/prometheus-community/charts
      - github.com/prometheus-community/helm-charts
    repository: prometheus-community/helm-charts
    folders: [charts/prometheus-adapter]
    tags: ["prometheus-adapter-{version}"]
    since: 4.2.0
  vpa:
    product: vertical-pod-autoscaler
    title: Vertical Pod Autoscaler
    publishers: [charts.fairwinds.com/stable, github.com/fairwindsops/charts]
    repository: FairwindsOps/charts
    folders: [stable/vpa]
    commits: true
    since: 1.7.5
  vertical-pod-autoscaler:
    product: vertical-pod-autoscaler
    title: Vertical Pod Autoscaler
    publishers: [kubernetes.github.io/autoscaler, github.com/kubernetes/autoscaler]
    repository: kubernetes/autoscaler
    folders: [vertical-pod-autoscaler/charts/vertical-pod-autoscaler, charts/vertical-pod-autoscaler]
    tags: ["vertical-pod-autoscaler-chart-{version}"]
  aws-load-balancer-controller:
    product: aws-load-balancer-controller
    title: AWS Load Balancer Controller
    repository: aws/eks-charts
    packages: {branch: gh-pages}
    since: 1.2.0
    values: {clusterName: example}
  crossplane:
    product: crossplane
    title: Crossplane
    repository: crossplane/crossplane
    folders: [cluster/charts/crossplane]
    tags: ["v{version}"]
    since: 1.12.0
    stamp: {version: "{version}", appVersion: "{version}"}
  gatekeeper:
    product: gatekeeper
    title: Gatekeeper
    publishers: [open-policy-agent.github.io/gatekeeper/charts, github.com/open-policy-agent/gatekeeper]
    repository: open-policy-agent/gatekeeper
    folders: [charts/gatekeeper]
    tags: ["v{version}"]
    packages: {branch: gh-pages, folder: charts}
    since: 3.12.0
  silence-operator:
    product: silence-operator
    title: Silence Operator
    publishers:
      - giantswarm.github.io/control-plane-catalog
      - gsoci.azurecr.io/charts/giantswarm
      - github.com/giantswarm/silence-operator
    repository: giantswarm/silence-operator
    folders: [helm/silence-operator]
    tags: ["v{version}"]
    replace: {values.yaml: {'\[\[ \.(App)?Version \]\]': "{version}"}}
    stamp: {version: "{version}", appVersion: "{version}"}
  traefik:
    product: traefik
    title: Traefik
    publishers: [traefik.github.io/charts, ghcr.io/traefik/helm, github.com/traefik/traefik-helm-chart]
    repository: traefik/traefik-helm-chart
    folders: [traefik]
    tags: ["v{version}"]
  traefik-crds:
    product: traefik
    title: Traefik
    publishers: [traefik.github.io/charts, ghcr.io/traefik/helm, github.com/traefik/traefik-helm-chart]
    repository: traefik/traefik-helm-chart
    folders: [traefik-crds]
    tags: ["crds_v{version}"]
  tuppr:
    product: tuppr
    title: tuppr
    publishers: [ghcr.io/home-operations/charts, github.com/home-operations/tuppr]
    repository: home-operations/tuppr
    folders: [charts/tuppr]
    tags: ["{version}"]
    stamp: {version: "{version}", appVersion: "{version}"}
  argo-events:
    product: argo-events
    title: Argo Events
    publishers: [argoproj.github.io/argo-helm, ghcr.io/argoproj/argo-helm, github.com/argoproj/argo-helm]
    repository: argoproj/argo-helm
    folders: [charts/argo-events]
    tags: ["argo-events-{version}"]
    since: 2.4.0
  plugin-barman-cloud:
    product: plugin-barman-cloud
    title: Barman Cloud plugin
    publishers: [cloudnative-pg.github.io/charts, ghcr.io/cloudnative-pg/charts, github.com/cloudnative-pg/charts]
    repository: cloudnative-pg/charts
    folders: [charts/plugin-barman-cloud]
    tags: ["plugin-barman-cloud-v{version}"]
  intel-device-plugins-operator:
    product: intel-device-plugins-operator
    title: Intel device plugins operator
    publishers: [intel.github.io/helm-charts, ghcr.io/intel/helm-charts, github.com/intel/helm-charts]
    repository: intel/helm-charts
    folders: [charts/device-plugin-operator]
    tags: ["intel-device-plugins-operator-{version}"]
  node-feature-discovery:
    product: node-feature-discovery
    title: Node Feature Discovery
    publishers:
      - kubernetes-sigs.github.io/node-feature-discovery/charts
      - registry.k8s.io/nfd/charts
      - github.com/kubernetes-sigs/node-feature-discovery
    repository: kubernetes-sigs/node-feature-discovery
    folders: [deployment/helm/node-feature-discovery]
    tags: ["v{version}"]
    stamp: {version: "{version}", appVersion: "v{version}"}
  localpv-provisioner:
    product: openebs-localpv
    title: OpenEBS LocalPV
    publishers: [openebs.github.io/dynamic-localpv-provisioner, github.com/openebs/dynamic-localpv-provisioner]
    repository: openebs/dynamic-localpv-provisioner
    folders: [deploy/helm/charts]
    tags: ["localpv-provisioner-{version}"]
  openebs:
    product: openebs-localpv
    title: OpenEBS LocalPV
    publishers: [openebs.github.io/openebs, ghcr.io/openebs/charts, github.com/openebs/openebs]
    repository: openebs/openebs
    folders: [charts]
    tags: ["openebs-{version}", "v{version}"]
    since: 4.0.0
    # At 6b1118244ea6 of dynamic-localpv-provisioner, its Deployment still reads the same keys.
    standIns: {localpv-provisioner: 4.0.0}
  volsync:
    product: volsync
    title: VolSync
    publishers: [backube.github.io/helm-charts, github.com/backube/helm-charts, github.com/backube/volsync]
    repository: backube/volsync
    folders: [helm/volsync]
    tags: ["v{version}"]
    packages: {repository: backube/helm-charts, folder: docs}
  # A fork, under the name that its mirror gives it. Its own Chart.yaml says volsync.
  volsync-perfectra1n:
    product: volsync
    title: VolSync
    publishers:
      - perfectra1n.github.io/volsync/charts
      - ghcr.io/home-operations/charts-mirror
      - github.com/perfectra1n/volsync
    repository: perfectra1n/volsync
    folders: [helm/volsync]
    commits: true
    since: 0.17.15
  cluster-autoscaler:
    product: cluster-autoscaler
    title: Cluster Autoscaler
    repository: kubernetes/autoscaler
    folders: [cluster-autoscaler/charts/cluster-autoscaler, charts/cluster-autoscaler]
    tags: ["cluster-autoscaler-chart-{version}"]
    since: 9.21.0
    values: {autoDiscovery: {clusterName: example}}
  aws-efs-csi-driver:
    product: aws-efs-csi-driver
    title: AWS EFS CSI driver
    publishers: [kubernetes-sigs.github.io/aws-efs-csi-driver, github.com/kubernetes-sigs/aws-efs-csi-driver]
    repository: kubernetes-sigs/aws-efs-csi-driver
    folders: [charts/aws-efs-csi-driver]
    tags: ["helm-chart-aws-efs-csi-driver-{version}"]
    since: 2.4.1
  dragonfly-operator:
    product: dragonfly-operator
    title: Dragonfly Operator
    publishers: [ghcr.io/dragonflydb/dragonfly-operator/helm, github.com/dragonflydb/dragonfly-operator]
    repository: dragonflydb/dragonfly-operator
    folders: [charts/dragonfly-operator]
    tags: ["v{version}"]
    since: 1.1.4
  kube-state-metrics:
    product: kube-state-metrics
    title: kube-state-metrics
    publishers:
      - prometheus-community.github.io/helm-charts
      - ghcr.io/prometheus-community/charts
      - github.com/prometheus-community/helm-charts
    repository: prometheus-community/helm-charts
    folders: [charts/kube-state-metrics]
    tags: ["kube-state-metrics-{version}"]
    since: 5.6.0
  kubelet-csr-approver:
    product: kubelet-csr-approver
    title: kubelet-csr-approver
    publishers:
      - postfinance.github.io/kubelet-csr-approver
      - ghcr.io/postfinance/charts
      - github.com/postfinance/kubelet-csr-approver
    repository: postfinance/kubelet-csr-approver
    packages: {branch: gh-pages}
  kopiur:
    product: kopiur
    title: kopiur
    publishers: [ghcr.io/home-operations/charts, github.com/home-operations/kopiur, github.com/perfectra1n/kopiur]
    repository: perfectra1n/kopiur
    folders: [deploy/helm/kopiur]
    tags: ["{version}"]
    stamp: {version: "{version}", appVersion: "{version}"}
  aws-ebs-csi-driver:
    product: aws-ebs-csi-driver
    title: AWS EBS CSI driver
    publishers:
      - kubernetes-sigs.github.io/aws-ebs-csi-driver
      - registry.k8s.io/provider-aws/charts
      - public.ecr.aws/ebs-csi-driver/charts
      - github.com/kubernetes-sigs/aws-ebs-csi-driver
    repository: kubernetes-sigs/aws-ebs-csi-driver
    folders: [charts/aws-ebs-csi-driver]
    tags: ["helm-chart-aws-ebs-csi-driver-{version}"]
  longhorn:
    product: longhorn
    title: Longhorn
    publishers: [charts.longhorn.io, github.com/longhorn/charts, github.com/longhorn/longhorn]
    repository: longhorn/longhorn
    folders: [chart]
    tags: ["v{version}"]
  gpu-operator:
    product: gpu-operator
    title: NVIDIA GPU Operator
    publishers: [helm.ngc.nvidia.com/nvidia, nvidia.github.io/gpu-operator, github.com/nvidia/gpu-operator]
    repository: NVIDIA/gpu-operator
    packages: {branch: gh-pages, folder: stable}
  reflector:
    product: reflector
    title: Reflector
    publishers:
      - emberstack.github.io/helm-charts
      - ghcr.io/emberstack/helm-charts
      - github.com/emberstack/kubernetes-reflector
    repository: emberstack/kubernetes-reflector
    folders: [src/helm/reflector]
    tags: ["v{version}"]
    stamp: {version: "{version}", appVersion: "{version}"}
  vault:
    product: vault-agent-injector
    title: Vault agent injector
    publishers: [helm.releases.hashicorp.com, github.com/hashicorp/vault-helm]
    repository: hashicorp/vault-helm
    folders: [.]
    tags: ["v{version}"]
  metallb:
    product: metallb
    title: MetalLB
    repository: metallb/metallb
    folders: [charts/metallb]
    tags: ["v{version}"]
    since: 0.13.9
  strimzi-kafka-operator:
    product: strimzi
    title: Strimzi
    repository: strimzi/strimzi-kafka-operator
    folders: [helm-charts/helm3/strimzi-kafka-operator]
    tags: ["{version}"]
    since: 0.35.0
    stamp: {version: "{version}", appVersion: "{version}"}
  argo-rollouts:
    product: argo-rollouts
    title: Argo Rollouts
    publishers: [argoproj.github.io/argo-helm, ghcr.io/argoproj/argo-helm, github.com/argoproj/argo-helm]
    repository: argoproj/argo-helm
    folders: [charts/argo-rollouts]
    tags: ["argo-rollouts-{version}"]
    since: 2.22.3
  democratic-csi:
    product: democratic-csi
    title: democratic-csi
    publishers: [democratic-csi.github.io/charts, ghcr.io/democratic-csi/charts, github.com/democratic-csi/charts]
    repository: democratic-csi/charts
    folders: [stable/democratic-csi]
    tags: ["democratic-csi-{version}"]
    values: {csiDriver: {name: org.example.csi}, driver: {config: {driver: nfs-client}}}
  goldilocks:
    product: goldilocks
    title: Goldilocks
    publishers: [charts.fairwinds.com/stable, github.com/fairwindsops/charts]
    repository: FairwindsOps/charts
    folders: [stable/goldilocks]
    commits: true
  k8tz:
    product: k8tz
    title: k8tz
    publishers: [k8tz.github.io/k8tz, ghcr.io/k8tz/k8tz/charts, github.com/k8tz/k8tz]
    repository: k8tz/k8tz
    folders: [charts/k8tz]
    commits: true
  opentelemetry-operator:
    product: opentelemetry-operator
    title: OpenTelemetry Operator
    publishers:
      - open-telemetry.github.io/opentelemetry-helm-charts
      - ghcr.io/open-telemetry/opentelemetry-helm-charts
      - github.com/open-telemetry/opentelemetry-helm-charts
    repository: open-telemetry/opentelemetry-helm-charts
    folders: [charts/opentelemetry-operator]
    tags: ["opentelemetry-operator-{version}"]
    values: {manager: {collectorImage: {repository: otel/opentelemetry-collector-k8s}}}
  redis-operator:
    product: redis-operator
    title: Redis Operator
    publishers:
      - ot-container-kit.github.io/helm-charts
      - ghcr.io/ot-container-kit/charts
      - github.com/ot-container-kit/helm-charts
      - github.com/ot-container-kit/redis-operator
    repository: OT-CONTAINER-KIT/redis-operator
    folders: [charts/redis-operator]
    commits: true
  renovate-operator:
    product: renovate-operator
    title: Renovate Operator
    publishers: [helm.mogenius.com/public, ghcr.io/mogenius/helm-charts, github.com/mogenius/renovate-operator]
    repository: mogenius/renovate-operator
    folders: [charts/renovate-operator]
    tags: ["{version}"]
    stamp: {version: "{version}", appVersion: "{version}"}
  sealed-secrets:
    product: sealed-secrets
    title: Sealed Secrets
    publishers:
      - bitnami-labs.github.io/sealed-secrets
      - bitnami.github.io/sealed-secrets
      - registry-1.docker.io/bitnamicharts
      - github.com/bitnami-labs/sealed-secrets
      - github.com/bitnami/sealed-secrets
    repository: bitnami-labs/sealed-secrets
    folders: [helm/sealed-secrets]
    tags: ["helm-v{version}"]
  tailscale-operator:
    product: tailscale-operator
    title: Tailscale Operator
    publishers: [pkgs.tailscale.com/helmcharts, github.com/tailscale/tailscale]
    repository: tailscale/tailscale
    folders: [cmd/k8s-operator/deploy/chart]
    tags: ["v{version}"]
    stamp: {version: "{version}", appVersion: "v{version}"}
  trivy-operator:
    product: trivy-operator
    title: Trivy Operator
    publishers:
      - aquasecurity.github.io/helm-charts
      - ghcr.io/aquasecurity/helm-charts
      - github.com/aquasecurity/trivy-operator
    repository: aquasecurity/trivy-operator
    folders: [deploy/helm]
    tags: ["v{version}"]
    commits: true
  aws-node-termination-handler:
    product: aws-node-termination-handler
    title: AWS Node Termination Handler
    publishers:
      - public.ecr.aws/aws-ec2/helm
      - aws.github.io/eks-charts
      - github.com/aws/eks-charts
      - github.com/aws/aws-node-termination-handler
    repository: aws/aws-node-termination-handler
    folders: [config/helm/aws-node-termination-handler]
    tags: ["v{version}"]
    packages: {repository: aws/eks-charts, branch: gh-pages}
    since: 0.21.0
  csi-driver-nfs:
    product: csi-driver-nfs
    title: CSI driver NFS
    publishers:
      - raw.githubusercontent.com/kubernetes-csi/csi-driver-nfs/master/charts
      - kubernetes-csi.github.io/csi-driver-nfs
      - github.com/kubernetes-csi/csi-driver-nfs
    repository: kubernetes-csi/csi-driver-nfs
    packages: {folder: charts}
  istiod:
    product: istio
    title: Istio
    publishers:
      - istio-release.storage.googleapis.com/charts
      - gcr.io/istio-release/charts
      - registry.istio.io/release/charts
      - github.com/istio/istio
    repository: istio/istio
    folders: [manifests/charts/istio-control/istio-discovery]
    tags: ["{version}"]
    # Released by istio/release-builder.
    replace:
      values.yaml:
        'hub: (gcr.io/istio-testing|gcr.io/istio-release|registry.istio.io/testing)': "hub: registry.istio.io/release"
        'tag: (.*-latest-daily|latest|1\.\d+-dev)': "tag: {version}"
    before:
      1.30.0:
        replace:
          values.yaml:
            'hub: (gcr.io/istio-testing|gcr.io/istio-release|registry.istio.io/testing)': "hub: docker.io/istio"
            'tag: (.*-latest-daily|latest|1\.\d+-dev)': "tag: {version}"
    stamp: {version: "{version}", appVersion: "{version}"}
  jaeger-operator:
    product: jaeger-operator
    title: Jaeger Operator
    publishers: [jaegertracing.github.io/helm-charts, github.com/jaegertracing/helm-charts]
    repository: jaegertracing/helm-charts
    folders: [charts/jaeger-operator]
    tags: ["jaeger-operator-{version}"]
  mariadb-operator:
    product: mariadb-operator
    title: MariaDB Operator
    publishers:
      - mariadb-operator.github.io/mariadb-operator
      - helm.mariadb.com/mariadb-operator
      - ghcr.io/mariadb-operator/charts
      - github.com/mariadb-operator/mariadb-operator
    repository: mariadb-operator/mariadb-operator
    folders: [deploy/charts/mariadb-operator]
    tags: ["mariadb-operator-{version}", "helm-chart-{version}"]
    packages: {branch: gh-pages}
  mariadb-operator-crds:
    product: mariadb-operator
    title: MariaDB Operator
    publishers:
      - mariadb-operator.github.io/mariadb-operator
      - helm.mariadb.com/mariadb-operator
      - ghcr.io/mariadb-operator/charts
      - github.com/mariadb-operator/mariadb-operator
    repository: mariadb-operator/mariadb-operator
    folders: [deploy/charts/mariadb-operator-crds]
    tags: ["mariadb-operator-crds-{version}"]
    packages: {branch: gh-pages}
  tetragon:
    product: tetragon
    title: Tetragon
    publishers: [helm.cilium.io, github.com/cilium/tetragon, github.com/cilium/charts]
    repository: cilium/charts
    packages: {}
  trust-manager:
    product: trust-manager
    title: trust-manager
    publishers: [charts.jetstack.io, quay.io/jetstack/charts, github.com/cert-manager/trust-manager]
    repository: cert-manager/trust-manager
    folders: [deploy/charts/trust-manager]
    tags: ["v{version}"]
    stamp: {version: "v{version}", appVersion: "v{version}"}
  victoria-metrics-operator:
    product: victoria-metrics-operator
    title: VictoriaMetrics Operator
    publishers:
      - victoriametrics.github.io/helm-charts
      - ghcr.io/victoriametrics/helm-charts
      - github.com/victoriametrics/helm-charts
    repository: VictoriaMetrics/helm-charts
    folders: [charts/victoria-metrics-operator]
    tags: ["victoria-metrics-operator-{version}"]
  victoria-metrics-k8s-stack:
    product: victoria-metrics-operator
    title: VictoriaMetrics Operator
    publishers:
      - victoriametrics.github.io/helm-charts
      - ghcr.io/victoriametrics/helm-charts
      - github.com/victoriametrics/helm-charts
    repository: VictoriaMetrics/helm-charts
    folders: [charts/victoria-metrics-k8s-stack]
    tags: ["victoria-metrics-k8s-stack-{version}"]
    # Its scrape configurations call templates of these missing dependencies.
    values:
      grafana: {enabled: false}
      kube-state-metrics: {enabled: false}
      prometheus-node-exporter: {enabled: false}
  argocd-image-updater:
    product: argocd-image-updater
    title: Argo CD Image Updater
    publishers: [argoproj.github.io/argo-helm, ghcr.io/argoproj/argo-helm, github.com/argoproj/argo-helm]
    repository: argoproj/argo-helm
    folders: [charts/argocd-image-updater]
    tags: ["argocd-image-updater-{version}"]
  aws-fsx-csi-driver:
    product: aws-fsx-csi-driver
    title: AWS FSx CSI driver
    publishers: [kubernetes-sigs.github.io/aws-fsx-csi-driver, github.com/kubernetes-sigs/aws-fsx-csi-driver]
    repository: kubernetes-sigs/aws-fsx-csi-driver
    folders: [charts/aws-fsx-csi-driver]
    tags: ["helm-chart-aws-fsx-csi-driver-{version}"]
    since: 1.6.0
  aws-gateway-controller-chart:
    product: aws-gateway-controller
    title: AWS Gateway API Controller
    publishers: [public.ecr.aws/aws-application-networking-k8s, github.com/aws/aws-application-networking-k8s]
    repository: aws/aws-application-networking-k8s
    folders: [helm]
    tags: ["v{version}"]
    since: 0.0.12
  aws-privateca-issuer:
    product: aws-privateca-issuer
    title: AWS Private CA Issuer
    publishers: [cert-manager.github.io/aws-privateca-issuer, github.com/cert-manager/aws-privateca-issuer]
    repository: cert-manager/aws-privateca-issuer
    packages: {branch: gh-pages}
    since: 1.2.5
  chaos-mesh:
    product: chaos-mesh
    title: Chaos Mesh
    publishers: [charts.chaos-mesh.org, github.com/chaos-mesh/chaos-mesh]
    repository: chaos-mesh/chaos-mesh
    folders: [helm/chaos-mesh]
    tags: ["chart-{version}"]
    packages: {repository: chaos-mesh/charts, branch: gh-pages}
    stamp: {version: "{version}", appVersion: "{version}"}
  cluster-proportional-autoscaler:
    product: cluster-proportional-autoscaler
    title: Cluster Proportional Autoscaler
    publishers:
      - kubernetes-sigs.github.io/cluster-proportional-autoscaler
      - github.com/kubernetes-sigs/cluster-proportional-autoscaler
    repository: kubernetes-sigs/cluster-proportional-autoscaler
    folders: [charts/cluster-proportional-autoscaler]
    tags: ["helm-chart-cluster-proportional-autoscaler-{version}"]
    values: {options: {target: deployment/example}, config: {linear: {nodesPerReplica: 16}}}
  hcloud-cloud-controller-manager:
    product: hcloud-cloud-controller-manager
    title: Hetzner cloud controller manager
    publishers: [charts.hetzner.cloud, github.com/hetznercloud/hcloud-cloud-controller-manager]
    repository: hetznercloud/hcloud-cloud-controller-manager
    folders: [chart]
    tags: ["v{version}"]
  hcloud-csi:
    product: hcloud-csi
    title: Hetzner CSI driver
    publishers: [charts.hetzner.cloud, github.com/hetznercloud/csi-driver]
    repository: hetznercloud/csi-driver
    folders: [chart]
    tags: ["v{version}"]
  k8gb:
    product: k8gb
    title: k8gb
    publishers: [k8gb.io, www.k8gb.io, ghcr.io/k8gb-io/charts, github.com/k8gb-io/k8gb]
    repository: k8gb-io/k8gb
    packages: {branch: gh-pages, folder: charts}
  kro:
    product: kro
    title: kro
    publishers: [registry.k8s.io/kro/charts, ghcr.io/kro-run/kro, public.ecr.aws/kro, github.com/kubernetes-sigs/kro]
    repository: kubernetes-sigs/kro
    folders: [helm]
    tags: ["v{version}"]
    replace: {values.yaml: {'tag: .*': 'tag: "v{version}"'}}
    stamp: {version: "v{version}", appVersion: "v{version}"}
    before:
      0.5.1:
        replace: {values.yaml: {'tag: .*': 'tag: "{version}"'}}
        stamp: {version: "{version}", appVersion: "{version}"}
  awx-operator:
    product: awx-operator
    title: AWX operator
    repository: ansible-community/awx-operator-helm
    folders: [charts/awx-operator]
    tags: ["awx-operator-{version}"]
    since: 2.9.0
  kube-vip:
    product: kube-vip
    title: kube-vip
    repository: kube-vip/helm-charts
    folders: [charts/kube-vip]
    tags: ["kube-vip-{version}"]
    since: 0.4.4
  policy-reporter:
    product: policy-reporter
    title: Policy Reporter
    publishers: [kyverno.github.io/policy-reporter, github.com/kyverno/policy-reporter]
    repository: kyverno/policy-reporter
    folders: [charts/policy-reporter]
    tags: ["policy-reporter-{version}"]
    since: 3.0.0
  tigera-operator:
    product: tigera-operator
    title: Tigera Operator
    publishers:
      - docs.tigera.io/calico/charts
      - docs.projectcalico.org/charts
      - projectcalico.docs.tigera.io/charts
      - github.com/projectcalico/calico
    repository: projectcalico/calico
    folders: [charts/tigera-operator]
    tags: ["v{version}"]
    stamp: {version: "v{version}", appVersion: "v{version}"}
  csi-driver-smb:
    product: csi-driver-smb
    title: CSI driver SMB
    publishers:
      - raw.githubusercontent.com/kubernetes-csi/csi-driver-smb/master/charts
      - kubernetes-csi.github.io/csi-driver-smb
      - github.com/kubernetes-csi/csi-driver-smb
    repository: kubernetes-csi/csi-driver-smb
    packages: {folder: charts}
  amazon-eks-pod-identity-webhook:
    product: amazon-eks-pod-identity-webhook
    title: EKS pod identity webhook
    publishers: [jkroepke.github.io/helm-charts, ghcr.io/jkroepke/helm-charts, github.com/jkroepke/helm-charts]
    repository: jkroepke/helm-charts
    folders: [charts/amazon-eks-pod-identity-webhook]
    tags: ["amazon-eks-pod-identity-webhook-{version}"]
  tofu-controller:
    product: tofu-controller
    title: Tofu Controller
    publishers: [flux-iac.github.io/tofu-controller, github.com/flux-iac/tofu-controller]
    repository: flux-iac/tofu-controller
    packages: {branch: gh-pages}
  eck-operator:
    product: eck-operator
    title: ECK
    publishers: [helm.elastic.co, github.com/elastic/cloud-on-k8s]
    repository: elastic/cloud-on-k8s
    folders: [deploy/eck-operator]
    tags: ["v{version}"]
  k6-operator:
    product: k6-operator
    title: k6 Operator
    publishers: [grafana.github.io/helm-charts, github.com/grafana/k6-operator]
    repository: grafana/k6-operator
    folders: [charts/k6-operator]
    commits: true
  spark-operator:
    product: spark-operator
    title: Spark Operator
    publishers:
      - kubeflow.github.io/spark-operator
      - googlecloudplatform.github.io/spark-on-k8s-operator
      - github.com/kubeflow/spark-operator
    repository: kubeflow/spark-operator
    folders: [charts/spark-operator-chart]
    tags: ["v{version}", "spark-operator-chart-{version}"]
    since: 1.1.14
  vault-secrets-operator:
    product: vault-secrets-operator
    title: Vault Secrets Operator
    publishers: [helm.releases.hashicorp.com, github.com/hashicorp/vault-secrets-operator]
    repository: hashicorp/vault-secrets-operator
    folders: [chart]
    tags: ["v{version}"]
  postgres-operator:
    product: zalando-postgres-operator
    title: Zalando Postgres Operator
    publishers:
      - opensource.zalando.com/postgres-operator/charts/postgres-operator
      - github.com/zalando/postgres-operator
    repository: zalando/postgres-operator
    packages: {folder: charts/postgres-operator}
  workload-identity-webhook:
    product: azure-workload-identity
    title: Azure Workload Identity
    publishers: [azure.github.io/azure-workload-identity/charts, github.com/azure/azure-workload-identity]
    repository: Azure/azure-workload-identity
    packages: {branch: gh-pages, folder: charts}
    values: {azureTenantID: example}
  kuadrant-operator:
    product: kuadrant
    title: Kuadrant
    publishers: [kuadrant.io/helm-charts, github.com/kuadrant/helm-charts, github.com/kuadrant/kuadrant-operator]
    repository: Kuadrant/helm-charts
    packages: {folder: charts}
    since: 1.0.0
  mcp-gateway:
    product: kuadrant-mcp-gateway
    title: Kuadrant MCP Gateway
    publishers: [ghcr.io/kuadrant/charts, github.com/kuadrant/mcp-gateway]
    repository: Kuadrant/mcp-gateway
    folders: [charts/mcp-gateway]
    tags: ["v{version}"]
    since: 0.5.0
    stamp: {version: "{version}", appVersion: "v{version}"}
  kargo:
    product: kargo
    title: Kargo
    publishers: [ghcr.io/akuity/kargo-charts, github.com/akuity/kargo]
    repository: akuity/kargo
    folders: [charts/kargo]
    tags: ["v{version}"]
    since: 1.0.0
    values: {api: {adminAccount: {passwordHash: example, tokenSigningKey: example}}}
    stamp: {version: "{version}", appVersion: "v{version}"}
  testkube:
    product: testkube
    title: Testkube
    publishers: [kubeshop.github.io/helm-charts, github.com/kubeshop/testkube]
    repository: kubeshop/testkube
    folders: [k8s/helm/testkube]
    tags: ["{version}"]
    since: 2.10.0
  openbao:
    product: openbao-agent-injector
    title: OpenBao agent injector
    publishers: [openbao.github.io/openbao-helm, ghcr.io/openbao/charts, github.com/openbao/openbao-helm]
    repository: openbao/openbao-helm
    folders: [charts/openbao]
    tags: ["openbao-{version}"]
    since: 0.16.0
  nfs-subdir-external-provisioner:
    product: nfs-subdir-external-provisioner
    title: NFS subdir external provisioner
    publishers:
      - kubernetes-sigs.github.io/nfs-subdir-external-provisioner
      - github.com/kubernetes-sigs/nfs-subdir-external-provisioner
    repository: kubernetes-sigs/nfs-subdir-external-provisioner
    folders: [charts/nfs-subdir-external-provisioner]
    tags: ["nfs-subdir-external-provisioner-{version}"]
    since: 4.0.16
  kuberay-operator:
    product: kuberay-operator
    title: KubeRay
    publishers: [ray-project.github.io/kuberay-helm, github.com/ray-project/kuberay-helm, github.com/ray-project/kuberay]
    repository: ray-project/kuberay-helm
    folders: [helm-chart/kuberay-operator]
    tags: ["kuberay-operator-{version}"]
  flagger:
    product: flagger
    title: Flagger
    publishers: [flagger.app, ghcr.io/fluxcd/charts, github.com/fluxcd/flagger]
    repository: fluxcd/flagger
    packages: {branch: gh-pages}
  k8s-metacollector:
    product: k8s-metacollector
    title: Falco metadata collector
    publishers: [falcosecurity.github.io/charts, github.com/falcosecurity/charts]
    repository: falcosecurity/charts
    folders: [charts/k8s-metacollector]
    tags: ["k8s-metacollector-{version}"]
  local-path-provisioner:
    product: local-path-provisioner
    title: Local Path Provisioner
    publishers: [ghcr.io/rancher/local-path-provisioner/charts, github.com/rancher/local-path-provisioner]
    repository: rancher/local-path-provisioner
    folders: [deploy/chart/local-path-provisioner]
    tags: ["v{version}"]
  kong:
    product: kong
    title: Kong Ingress Controller
    publishers: [charts.konghq.com, github.com/kong/charts]
    repository: Kong/charts
    folders: [charts/kong]
    tags: ["kong-{version}"]
    since: 2.46.0
  victoria-metrics-common:
    helper: true
    repository: VictoriaMetrics/helm-charts
    folders: [charts/victoria-metrics-common]
    tags: ["victoria-metrics-common-{version}"]
