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
  milliseconds: -(ms|millis)$
  seconds: -(seconds|secs?)$
  tellingName: (^|-)(operator|controller)(-manager)?$
  operatorChart: (^|-)operator$
  controllerBlock: (^|-)(operator|controller)(-config)?$
  ownAccount: operator|controller|manager
  crdChart: (^|-)crds?(-|$)
  # Proxies, reloaders and probes that ride along in a controller's pod.
  sidecar: (^|[-/])(proxy|sidecar|reloader|exporter|envoy|fluent-?bit|liveness-?probe|registrar|agent|otel)(-|$)

# One of these is in the text of every workload that the patterns can take for a controller.
hints: [leader, renew, operator, controller, --config, configmapref]

scaffold:
  label: control-plane
  containers: [manager, operator, controller]
  secondSigns: [WATCH_NAMESPACE, WATCH_NAMESPACES, OPERATOR_NAME, OPERATOR_NAMESPACE]

# Roles that every cluster has, and whether they let a holder keep a lock.
# Source: kubernetes/kubernetes plugin/pkg/auth/authorizer/rbac/bootstrappolicy/
builtInRoles: {cluster-admin: true, admin: true, edit: true, view: false, "system:auth-delegator": false,
               extension-apiserver-authentication-reader: false}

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

# They publish charts under upstream's names but with other values.
repackagers: [bitnami, truecharts, trueforge]

# Words in a file's or folder's name that say nothing about which chart it is for.
fillerWords: [values, value, helm, chart, charts, app, apps, base, common, default, defaults, override, overrides,
              overlay, overlays, custom, my, local, config, env, envs, environments, dev, development, test, qa, uat,
              stage, staging, stg, preprod, prod, prd, production, sandbox]

# A release is never taken from these.
movingRevisions: [main, master, HEAD, latest, develop, trunk, stable]
