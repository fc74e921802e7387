# Common charts that run no controller. A release of one is neither judged nor reported as a gap.
#
# How it was made: the charts that 17 public GitOps repositories deploy were counted, and the usual ones were taken with
# some of their publishers' neighbouring charts. Each one's templates and dependencies were then searched, in the
# repository named above it, for CRDs, webhooks, leader election and operators. The result is model-labelled.
#
# Left out: names that an operator's chart may have too (base, cluster, gateway), charts that bundle an operator by
# default (the k8s-stack charts, k8s-monitoring, mimir-distributed), charts that deploy other charts (argocd-apps), and
# charts whose templates were not read.
#
# A chart is listed with {}, or with
#   unless: the values that turn a controller on. Each is off by default.
#   since:  the first version that is known to run none by default.

# prometheus-community/helm-charts
alertmanager: {}
prometheus-blackbox-exporter: {}
prometheus-elasticsearch-exporter: {}
prometheus-json-exporter: {}
prometheus-kafka-exporter: {}
prometheus-mysql-exporter: {}
prometheus-node-exporter: {}
prometheus-postgres-exporter: {}
prometheus-pushgateway: {}
prometheus-redis-exporter: {}
prometheus-smartctl-exporter: {}
prometheus-snmp-exporter: {}

# grafana-community/helm-charts and grafana/helm-charts
grafana: {}
loki: {since: 6.0.0, unless: [rollout_operator.enabled, monitoring.selfMonitoring.grafanaAgent.installOperator]}
promtail: {}
tempo: {}

# VictoriaMetrics/helm-charts
victoria-logs-cluster: {}
victoria-logs-collector: {}
victoria-logs-single: {}
victoria-metrics-agent: {}
victoria-metrics-alert: {}
victoria-metrics-cluster: {}
victoria-metrics-single: {}
victoria-traces-single: {}

# fluent/helm-charts, open-telemetry/opentelemetry-helm-charts and vectordotdev/helm-charts
fluent-bit: {}
fluentd: {}
opentelemetry-collector: {}
vector: {}

# bitnami/charts
etcd: {}
gitea: {}
keycloak: {}
mariadb: {}
memcached: {}
minio: {}
mongodb: {}
mysql: {}
postgresql: {}
postgresql-ha: {}
rabbitmq: {}
redis: {}
redis-cluster: {}
thanos: {}
valkey: {}
wordpress: {}

# falcosecurity/charts
falco:
  unless: [collectors.kubernetes.enabled, responseActions.enabled, falcotalon.enabled]
falco-exporter: {}
falcosidekick: {}

# Node agents: kubereboot/charts, bjw-s-labs/helm-charts, deliveryhero/helm-charts and spegel-org/spegel
kured: {}
multus: {}
node-problem-detector: {}
spegel: {}

# Resources for a controller that another chart installs: goauthentik/helm, actions/actions-runner-controller,
# intel/helm-charts, kyverno/kyverno and rook/rook
authentik-remote-cluster: {}
gha-runner-scale-set: {}
intel-device-plugins-gpu: {}
kyverno-policies: {}
rook-ceph-cluster: {}

# Applications, each in its own repository
authentik: {}  # goauthentik/helm
backstage: {}  # backstage/charts
coredns: {unless: [autoscaler.enabled]}  # coredns/helm
dex: {}  # dexidp/helm-charts
docker-registry: {}  # twuni/docker-registry.helm
harbor: {}  # goharbor/harbor-helm
headlamp: {}  # kubernetes-sigs/headlamp
homepage: {}  # jameswynn/helm-charts
immich: {}  # immich-app/immich-charts
netbox: {}  # netbox-community/netbox-chart
nextcloud: {}  # nextcloud/helm
oauth2-proxy: {}  # oauth2-proxy/manifests
open-webui: {unless: [terminals.enabled]}  # open-webui/helm-charts
pgadmin4: {}  # rowanruseler/helm-charts
zot: {}  # project-zot/helm-charts

# itzg/minecraft-server-charts
minecraft: {}
minecraft-bedrock: {}
minecraft-proxy: {}

# k8s-at-home/charts
bazarr: {}
blocky: {}
home-assistant: {}
jellyfin: {}
mosquitto: {}
overseerr: {}
plex: {}
prowlarr: {}
radarr: {}
sonarr: {}
tautulli: {}
vaultwarden: {}
zigbee2mqtt: {}
