# What controllers and charts without a profile have in common. Names are matched in lower case with dashes, so that one
# pattern covers --leader-elect, LEADER_ELECT and leaderElect.
#
# Sources: kubernetes-sigs/kubebuilder testdata/ (config/manager, dist/chart), operator-framework/operator-sdk testdata/,
# and the spellings of the profiled controllers.
patterns:
  # Kafka's unclean and preferred leader elections are about partitions.
  electionSign: ^(?!.*(unclean|preferred))(.*-)?leader-?elect(ion)?(-|$)
  electionSwitch: ^(?!.*(unclean|preferred))(.*-)?leader-?elect(ion)?(-enabled?)?$
  negatedSwitch: (^|-)(disable|no|skip)-leader-?elect(ion)?$|leader-?elect(ion)?-disabled?$
  lease: (^|-)lease-?duration(-(ms|millis|seconds|secs?))?$
  renew: (^|-)renew-?deadline(-duration)?(-(ms|millis|seconds|secs?))?$
  retry: (leader-?elect(ion)?|leader|lease)-retry-?period(-(ms|millis|seconds|secs?))?$
  # Sources: the flags of component-base, csi-lib-utils, operator-sdk, ingress-nginx, mpi-operator and spark-operator.
  lockName: >-
    (?x) (^|-)(leader-?elect(ion)?|election|leader)(-(resource|lock|lease)(-object)?)?-(id|name)$
    | (^|-)(lease|lease-lock|lock-object)-name$ | ^lock-name$
  lockNamespace: >-
    (?x) (^|-)(leader-?elect(ion)?|election|leader)(-(resource|lock|lease)(-object)?)?-(namespace|ns)$
    | (^|-)(lease|lease-lock|lock-object)-namespace$ | ^lock-namespace$
  lockKind: (^|-)(resource-?lock|lock-type)$
  # Two workloads that differ only in these do the same work.
  whereItRuns: (^|-)(interface|zone|node-?name|identity|pod-name|port)$
  milliseconds: -(ms|millis)$
  seconds: -(seconds|secs?)$
  tellingName: (^|-)(operator|controller)(-manager)?$
  unmistakableName: (^|-)(operator|controller-manager)$
  operatorChart: (^|-)operator$
  controllerBlock: (^|-)(operator|controller)(-config)?$
  ownAccount: operator|controller|manager
  crdChart: (^|-)crds?(-|$)
  # The values in which a chart takes whole objects.
  extraObjects: ^extra-(objects|manifests|deploy)$
  # Charts of a deployer that renders other charts, and never runs `helm install`.
  rendersCharts: ^argo-?cd(-|$)
  # Argo CD plugins whose name says that they only run `kustomize build`, usually to pass it --enable-helm.
  onlyKustomizes: ^kustomize(-(build|with|enable|helm|plugin))*$
  # Where a bootstrap is scripted, besides the folders of `appliedByHand`, and its lines that may install CRDs.
  taskFolder: ^-?(taskfiles|hack|just)$
  scriptFile: \.(sh|bash|just)$|^(\.?justfile|makefile|taskfile\.ya?ml|readme\.md|(deploy|install|bootstrap)\.py)$
  installsCrds: crd|helm (upgrade|install)|kubectl (apply|create).*https://|(--enable-helm|helm template).*kubectl (apply|create)
  # As GROUP/KIND. Flux and Argo CD do not run without their own CRDs or a network, so those were installed before them.
  presentBeforeGitOps: (fluxcd\.io|fluxcd\.controlplane\.io|cilium\.io|projectcalico\.org|operator\.tigera\.io)/|^argoproj\.io/App
  admissionWebhook: (^|-)(webhook|admission)(-server)?$
  # Words in the name of a pod, a lock or a webhook that do not tell whose it is.
  commonWord: >-
    (?x) ^(controllers?|operators?|manager|webhooks?|admission|server|service|svc|system|kube|kubernetes|k8s|default|app
    |template|release|name|leader|election|lock|lease|main|master|core|base|api|com|org|net|dev|latest|chart|docker|example|gateway)$
  # What KUTTL and Chainsaw compare a cluster with, and never apply.
  assertionFile: ^(\d+-)?(.*-)?assert(ion)?s?(-.*)?-ya?ml$|^\d+-errors(-.*)?-ya?ml$
  # Folders and files that a person or another tool applies, often before the cluster's deployer runs.
  appliedByHand: (^|-)(bootstrap|init|install|setup|manual|scripts?|ansible|terraform|tofu|talos|provision(ing)?)(-|$)
  # Proxies, reloaders and probes that ride along in a controller's pod.
  sidecar: (^|[-/])(proxy|sidecar|reloader|exporter|envoy|fluent-?bit|liveness-?probe|registrar|agent|otel)(-|$)
  # Dashboards, API servers, pipelines and exporters, whose wide roles serve people.
  clusterClient: >-
    (?x) (^|-)(ui|dashboard|frontend|console|portal|web|web-?app(lication)?|api(-?server)?|runners?|executor|exporter)$
    | (^|-)(jenkins|gitlab-runner|jupyterhub|airflow|spinnaker|clouddriver|portainer|kiali|kubeapps|prometheus-server)(-|$)
  # Monitoring agents hold a lease so that one replica collects, and applications leave theirs to a sidecar.
  turnTaker: (^|-)(agent|collector|otelcol|prometheus|alloy|elector|leader-election)(-|$)|beat$

  # Where the health server listens. With a prefix, a flag may be about another program's.
  healthAddress: ^(healthz?(-?(probes?|checks?))?|probes?)(-(bind|listen))?-(addr(ess)?|port)$
  healthVariable: (^|-)health-probe-bind-addr(ess)?$
  # controller-runtime's option, whose server is the only one with the health checks.
  dedicatedHealthAddress: (^|-)health-probe-(bind-)?addr(ess)?$
  healthValue: (health|probe).*(addr(ess)?|port)$
  healthPath: ^/?(healthz?|readyz?|livez?|readiness|liveness)([/?]|$)
  healthPortName: health|probe|ready|^live
  metricsListener: (^|-)metrics?(-|$)
  # Flags that come with controller-runtime (pkg/log/zap) or with the scaffold's main.go.
  runtimeSetting: (^|-)health-probe-bind-address$|^zap-(devel|encoder|log-level|stacktrace-level|time-encoding)$
  scaffoldName: (^|-)controller-manager$

  # Folders that an operator's Makefile fills from the config/ beside them.
  # Sources: the targets build-installer of kubebuilder, and bundle and packagemanifests of operator-sdk.
  generatedFolder: ^(dist|bundles?(-.*)?|packagemanifests|olm-catalog)$
  # These may be written by hand too, so only the manager's own Deployment in them is taken for a copy.
  installFolder: ^(bin|deploy|manifests?|install|releases?)$
  testData: ^(test[-_]?(data|files)|(test[-_])?fixtures|golden)$
  # What is copied elsewhere to start a new cluster or service.
  scaffoldFolder: ^(templates?|skeletons?|scaffold(s|ing)?|boilerplates?)$
  # What lies side by side in these is not meant to be applied together.
  alternativesFolder: (^|-)(examples?|samples?|tests?|e2e|test-?data|docs?|demos?|versions|releases|variants|environments|envs|clusters)$
  testFolder: ^(tests?|e2e)$
  # What an operator's repository keeps, and does not ship as part of its next release.
  unshippedFolder: ^(examples?|samples?|docs?|hack|archived?|deprecated|legacy|old|previous)$
  # A path from the repository's root to something that was taken out of service.
  retiredPath: ^[._]?archived?/|(^|[/._-])disabled/
  # `make bundle` has `operator-sdk generate kustomize manifests` write this before kustomize reads it.
  generatedBase: /manifests/bases/[^/]+\.clusterserviceversion\.yaml$
  # The folders of a manual, whose samples may be dated or have blanks to fill in.
  manualFolder: ^(docs?|documentation)$
  # Files in these may have blanks to fill in too, such as <YOUR TOKEN>.
  sampleFolder: (^|[-_])(examples?|samples?)$

  # For a remote base: repositories that hold many things, and parts of a path that say nothing about which is meant.
  collection: (^|-)(catalog(ue)?|deployments|manifests|gitops|infra|infrastructure|bases|charts|apps|addons|kustomizations?)$
  fillerFolder: >-
    (?x) ^(v?[0-9].*|latest|stable|previous|main|master|releases?|downloads?|install(er)?|deploy(ments?)?|manifests?|config
    |default|bases?|overlays?|components?|apps?|applications|common|k8s|kubernetes|kustomize|upstream|yaml|static|bundle
    |dev(elopment)?|stag(e|ing)|prod(uction)?|operator|controller|crds?)$
  # Remote files that evidently hold no workload.
  fileWithoutWorkload: >-
    (?x) ^(?!(.*-)?(with|without|no|non|and|plus|sans|skip|all|full|exclude)-)
    ((.*-)?(crds?|custom-?resource-?definitions?|grafana-dashboards?|service-?monitor)(-definitions?)?(-v?[0-9][a-z0-9-]*)?
    |(cluster-?)?role(-?binding)?s?|rbac|namespace|service-?account)$
  abridgedCrds: (^|[-/])(stripped|minimal|slim)([-/]|$)
  folderWithoutWorkload: (^|-)(crds?|dashboards)$
  workloadFile: (^|-)(deploy(ment)?|stateful-?set|daemon-?set|operator|controller|manager|install|all|bundle)$

  # For the learner: what a values key is likely to hold, which decides what is tried there.
  resourcesKey: ^resources(-(?!preset).*)?$|(^|-)resources?$
  probeKey: probe$|^(liveness|readiness|startup)$
  replicasKey: replica(s|-?count)$
  quantityKey: (^|-)(cpu|mem|memory)(-(requests?|limits?))?$
  numberKey: -(seconds|threshold)$
  tagKey: (^|-)(tag|version)$
  digestKey: (^|-)(digest|sha|sha256)$
  switchKey: (^|-)(enabled?|disabled?|create|install)$|^(enable|disable|use)-|^host-network$
  argsKey: (^|-)(args?|arguments|flags|command)$
  envKey: (^|-)(envs?|environment|variables|env-?vars)$
  envFromKey: env-?from$
  priorityKey: ^priority-class(-name)?$
  portsKey: (^|-)ports$
  timingKey: probe|liveness|readiness|startup|health|leader|lease|renew|retry|timeout|period|threshold|delay
  retryKey: retry-?period
  replacement: ^custom-.*probe$|^command$
  userInterface: -(ui|dashboard|frontend|console)$
  metricsServer: (^|-)(metrics|adapter|exporter)(-|$)
  anyonesImage: ^(controller|operator|manager|app|server)$
  # The flags and variables that the learner keeps.
  electionSetting: (^|-)(leader|elect|lease)|renew-?deadline|retry-?period|(^|-)(ha|lock)(-|$)
  lockKey: service-?account|namespace|leader|(^|-)(elect|lease|lock|ha$|enable-ha$)|name-override$|^kind$|^replica(s|-?count)$
  # Keys that go to parts of a pod which no rule reads.
  bystander: >-
    (?x) (annotations|labels|selector|tolerations|affinity|security-context|pull-secrets?|pull-policy|volumes|volume-mounts)$
    | (spread-constraints|strategy|lifecycle|dns-config|dns-policy|host-aliases|history-limit|grace-period(-seconds)?)$
    | ^(name|fullname|namespace)-override$ | ^(extra-)?(init-)?containers$ | (^|-)port$

# One of these is in the text of every workload that the patterns can take for a controller.
hints: [leader, renew, operator, controller, --config, configmapref]

scaffold:
  # What stands in config/manager until the project is built.
  placeholders: {namespace: system, image: controller}
  label: control-plane
  containers: [manager, operator, controller]
  secondSigns: [WATCH_NAMESPACE, WATCH_NAMESPACES, OPERATOR_NAME, OPERATOR_NAMESPACE]

# Where a configuration file places the health server. Source: kubernetes-sigs/controller-runtime v0.14.5, pkg/manager/manager.go
healthKeys: [health.healthProbeBindAddress, healthProbeBindAddress]

# Roles that every cluster has, and whether they let a holder keep a lock.
# Source: kubernetes/kubernetes plugin/pkg/auth/authorizer/rbac/bootstrappolicy/
builtInRoles: {cluster-admin: true, admin: true, edit: true, view: false, "system:auth-delegator": false,
               extension-apiserver-authentication-reader: false}

# What the resources in a workload's roles say about it.
roles:
  # Writing these changes nothing that a controller would keep in order.
  bookkeeping: [events, leases, tokenreviews, subjectaccessreviews, localsubjectaccessreviews, selfsubjectaccessreviews,
                selfsubjectrulesreviews, serviceaccounts/token, securitycontextconstraints, podsecuritypolicies, pods/log,
                nodes/proxy, nodes/metrics, nodes/stats, nodes/log, pods/proxy, services/proxy]
  # Where a program keeps its own state, if it may write them in one namespace only.
  state: [configmaps, secrets, endpoints]
  # CI runners, terminals and notebooks reach into pods.
  interactive: [pods/exec, pods/attach, pods/portforward]

values:
  # Where charts keep the controller's container, besides any controllerBlock. The last three are kubebuilder's and helmify's.
  blocks: [., deployment, manager, controllerManager, controllerManager.container,
           controllerManager.manager]
  replicas: [replicas, replicaCount]
  args: [args, extraArgs]
  env: [env, extraEnv, extraEnvVars]
  crdSwitches: [installCRDs, installCrds, crds.install, crds.enabled, crds.create, crd.enable, crd.enabled, crd.create]
  firmSigns: [controllerManager, installCRDs, installCrds, crds, crd]
  secondSigns: [rbac, watchNamespace, watchNamespaces, manager]

addresses:
  # They publish charts under upstream's names but with other values.
  repackagers: [bitnami, truecharts, trueforge]
  # Anyone can publish at these, so a chart there that its publisher does not list is someone else's. At any other host
  # it is taken for a private mirror.
  public: [ghcr.io, quay.io, docker.io, public.ecr.aws, mcr.microsoft.com, registry.k8s.io, github.com, github.io,
           gitlab.com, gitlab.io, charts.rancher.io, rke2-charts.rancher.io, charts.helm.sh]
  mirrorWords: [mirror]

# Words in a file's or folder's name that say nothing about which chart it is for.
fileWords:
  shared: [base, common, default, defaults, shared, global]
  environments: [dev, development, test, qa, uat, stage, staging, stg, preprod, prod, prd, production, sandbox]
  others: [values, value, helm, chart, charts, app, apps, override, overrides, overlay, overlays, custom, my, local,
           config, env, envs, environments]

# A chart in such a folder is a third party's.
vendorFolders: [vendor, vendored, vendors, third_party, third-party, thirdparty, 3rdparty, upstream]

# Objects that deploy something which is not read, by group and kind.
unreadKinds:
  helm.fluxcd.io/HelmRelease: the releases of Flux 1 are not read
  fleet.cattle.io/Bundle: the files that are packed into a Bundle are not read
  helm.crossplane.io/Release: the releases of provider-helm are not read

# RKE2 packages an upstream chart under this prefix, with the same keys and defaults of its own.
# rancher/rke2-charts: packages/*/package.yaml
packagedPrefix: rke2-

# Objects that make a package manager start a controller, by group and kind. The package is named by the image in
# spec.package, or else by the object's name after this prefix.
# Sources: crossplane/crossplane apis/pkg; kubernetes-sigs/cluster-api-operator config/crd; for the prefixes, ManifestLabel
# in kubernetes-sigs/cluster-api cmd/clusterctl/api/v1alpha3/labels.go.
packageKinds:
  pkg.crossplane.io/Provider: ""
  pkg.crossplane.io/Function: ""
  pkg.crossplane.io/Configuration: ""
  operator.cluster.x-k8s.io/CoreProvider: ""
  operator.cluster.x-k8s.io/BootstrapProvider: bootstrap-
  operator.cluster.x-k8s.io/ControlPlaneProvider: control-plane-
  operator.cluster.x-k8s.io/InfrastructureProvider: infrastructure-
  operator.cluster.x-k8s.io/IPAMProvider: ipam-
  operator.cluster.x-k8s.io/AddonProvider: addon-
  operator.cluster.x-k8s.io/RuntimeExtensionProvider: runtime-extension-
# What such a Deployment starts from. Source: runtimeContainerName in crossplane/crossplane internal/controller/pkg.
packageRuntime: {group: pkg.crossplane.io, kind: DeploymentRuntimeConfig, deployment: [spec, deploymentTemplate],
                 container: package-runtime}

# API groups whose CRDs other projects' charts bundle, with the project that owns each.
sharedCrdGroups:
  gateway.networking.k8s.io: gateway-api
  gateway.networking.x-k8s.io: gateway-api
  snapshot.storage.k8s.io: snapshot-controller
  groupsnapshot.storage.k8s.io: snapshot-controller
  monitoring.coreos.com: prometheus-operator
  externaldns.k8s.io: external-dns
  nfd.k8s-sigs.io: node-feature-discovery
  autoscaling.k8s.io: vertical-pod-autoscaler
  wgpolicyk8s.io: policy-reports

# API groups that a product gave up before its table begins, with the last release that had them. The source is the CRD
# files at that tag and the next, in cert-manager/cert-manager, kedacore/keda, grafana/grafana-operator and envoyproxy/gateway.
formerCrdGroups:
  certmanager.k8s.io: {product: cert-manager, last: 0.10.1}
  keda.k8s.io: {product: keda, last: 1.5.0}
  integreatly.org: {product: grafana-operator, last: 4.10.1}
  config.gateway.envoyproxy.io: {product: envoy-gateway, last: 0.5.0}

# A release is never taken from these.
movingRevisions: [main, master, HEAD, latest, develop, trunk, stable]
