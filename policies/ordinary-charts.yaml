# Common charts that run no controller. A release of one is neither judged nor reported as a gap.
#
# How it was made: the charts that 17 public GitOps repositories and 10 of Terraform deploy were counted, and the usual ones were taken with
# some of their publishers' neighbouring charts. Each one's templates and dependencies were then searched, in the
# repository named above it, for CRDs, webhooks, leader election and operators. The result is model-labelled.
#
# Left out: charts that bundle an operator or kube-state-metrics by default (the k8s-stack charts, k8s-monitoring,
# mimir-distributed, prometheus), charts that deploy other charts (argocd-apps), and charts whose templates were not read.
#
# A chart is listed with {}, or with
#   unless: the values that turn a controller on. Each is off by default.
#   since:  the first version that is known to run none by default.
#   from:   the addresses that serve it, if an operator's chart may have its name too.

# prometheus-community/helm-charts
alertmanager: {}
prom-label-proxy: {}
prometheus-blackbox-exporter: {}
prometheus-cloudwatch-exporter: {}
prometheus-consul-exporter: {}
prometheus-elasticsearch-exporter: {}
prometheus-ipmi-exporter: {}
prometheus-json-exporter: {}
prometheus-kafka-exporter: {}
prometheus-memcached-exporter: {}
prometheus-mongodb-exporter: {}
prometheus-mysql-exporter: {}
prometheus-nats-exporter: {}
prometheus-nginx-exporter: {}
prometheus-node-exporter: {}
prometheus-pgbouncer-exporter: {}
prometheus-pingdom-exporter: {}
prometheus-postgres-exporter: {}
prometheus-pushgateway: {}
prometheus-rabbitmq-exporter: {}
prometheus-redis-exporter: {}
prometheus-smartctl-exporter: {}
prometheus-snmp-exporter: {}
prometheus-sql-exporter: {}
prometheus-stackdriver-exporter: {}
prometheus-statsd-exporter: {}
prometheus-systemd-exporter: {}
prometheus-windows-exporter: {}
prometheus-yet-another-cloudwatch-exporter: {}

# grafana-community/helm-charts and grafana/helm-charts
grafana: {}
grafana-mcp: {}
loki: {since: 6.0.0, unless: [rollout_operator.enabled, monitoring.selfMonitoring.grafanaAgent.installOperator]}
loki-canary: {}
loki-distributed: {}
promtail: {}
synthetic-monitoring-agent: {}
tempo: {}
tempo-distributed: {unless: [rollout_operator.enabled, metaMonitoring.grafanaAgent.installOperator]}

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
apache: {}
cassandra: {from: &bitnami [charts.bitnami.com/bitnami, registry-1.docker.io/bitnamicharts]}
clickhouse: {from: *bitnami}
etcd: {}
ghost: {}
gitea: {}
kafka: {from: *bitnami}
keycloak: {}
mariadb: {}
mariadb-galera: {}
memcached: {}
minio: {}
mlflow: {}
mongodb: {}
mongodb-sharded: {}
mysql: {}
nginx: {}
node-exporter: {}
phpmyadmin: {}
postgresql: {}
postgresql-ha: {}
rabbitmq: {}
redis: {}
redis-cluster: {}
sonarqube: {}
thanos: {}
valkey: {}
valkey-cluster: {}
wordpress: {}
zookeeper: {}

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

# More node agents: aws/eks-charts
aws-cloudwatch-metrics: {}
aws-efa-k8s-device-plugin: {}
aws-for-fluent-bit: {}
aws-vpc-cni: {}

# More node agents, each in its own repository
cert-manager-csi-driver: {}  # cert-manager/csi-driver
dcgm-exporter: {}  # NVIDIA/dcgm-exporter
linkerd2-cni: {}  # linkerd/linkerd2
nvidia-device-plugin: {unless: [nfd.enabled, gfd.enabled]}  # NVIDIA/k8s-device-plugin
secrets-store-csi-driver: {}  # kubernetes-sigs/secrets-store-csi-driver
secrets-store-csi-driver-provider-aws: {}  # aws/secrets-store-csi-driver-provider-aws

# istio/istio: CRDs, proxies and node agents
base:
  from: &istio
    - istio-release.storage.googleapis.com/charts
    - gcr.io/istio-release/charts
    - registry.istio.io/release/charts
    - github.com/istio/istio
cni: {from: *istio}
gateway: {from: *istio}
ztunnel: {}

# elastic/helm-charts, opensearch-project/helm-charts and influxdata/helm-charts
elasticsearch: {}
filebeat: {}
influxdb: {}
influxdb2: {}
kibana: {}
logstash: {}
opensearch: {}
opensearch-dashboards: {}
telegraf: {}
telegraf-ds: {}

# cloudflare/helm-charts
cloudflare-tunnel: {}
cloudflare-tunnel-remote: {}

# kubernetes/dashboard
kubernetes-dashboard:
  unless: [nginx.enabled, cert-manager.enabled, metrics-server.enabled, kong.ingressController.enabled]

# Resources for a controller that another chart installs: goauthentik/helm, actions/actions-runner-controller,
# intel/helm-charts, kyverno/kyverno, rook/rook, cloudnative-pg/charts, elastic/cloud-on-k8s, linkerd/linkerd2 and
# ray-project/kuberay-helm
authentik-remote-cluster: {}
cluster: {from: [cloudnative-pg.github.io/charts, github.com/cloudnative-pg/charts]}
eck-elasticsearch: {}
eck-kibana: {}
eck-operator-crds: {}
eck-stack: {}
gha-runner-scale-set: {}
intel-device-plugins-gpu: {}
kyverno-policies: {}
linkerd-crds: {}
ray-cluster: {}
rook-ceph-cluster: {}

# Applications, each in its own repository
alloy: {}  # grafana/alloy
atlantis: {}  # runatlantis/helm-charts
authentik: {}  # goauthentik/helm
backstage: {}  # backstage/charts
coredns: {unless: [autoscaler.enabled]}  # coredns/helm
dex: {}  # dexidp/helm-charts
docker-registry: {}  # twuni/docker-registry.helm
harbor: {}  # goharbor/harbor-helm
headlamp: {}  # kubernetes-sigs/headlamp
homepage: {}  # jameswynn/helm-charts
immich: {}  # immich-app/immich-charts
jenkins: {}  # jenkinsci/helm-charts
keycloakx: {}  # codecentric/helm-charts
mailhog: {}  # codecentric/helm-charts
nats: {}  # nats-io/k8s
netbox: {}  # netbox-community/netbox-chart
netdata: {}  # netdata/helmchart
nextcloud: {}  # nextcloud/helm
oauth2-proxy: {}  # oauth2-proxy/manifests
open-webui: {unless: [terminals.enabled]}  # open-webui/helm-charts
opencost: {}  # opencost/opencost-helm-chart
pgadmin4: {}  # rowanruseler/helm-charts
podinfo: {}  # stefanprodan/podinfo
postgres-operator-ui: {}  # zalando/postgres-operator
renovate: {}  # renovatebot/helm-charts
uptime-kuma: {}  # dirsigler/uptime-kuma-helm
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
