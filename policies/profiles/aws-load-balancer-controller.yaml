title: AWS Load Balancer Controller
oldest: 2.2.0
newest: 3.5.0
sources:
  - "aws/eks-charts, every tag from v0.0.51: stable/aws-load-balancer-controller"
  - "kubernetes-sigs/aws-load-balancer-controller, every stable tag from v2.2.0: main.go, pkg/config, controllers/ingress, config/crd"
  - "kubernetes-sigs/aws-load-balancer-controller, v3.2.0 to v3.5.0: pkg/gateway/crddetect"
  - "kubernetes-sigs/aws-load-balancer-controller v3.5.0: docs/deploy/scaling.md (100m and 200Mi), docs/deploy/installation.md"
  - "kubernetes-sigs/aws-load-balancer-controller, v2.2.0 and v3.5.0: config/controller"
  - "aws/eks-charts: README.md; kubernetes-sigs/aws-load-balancer-controller: helm (publishers)"
  - "kubernetes-sigs/aws-load-balancer-controller, v2.2.0 and v3.5.0: main.go (flag parser)"
  - "kubernetes-sigs/aws-load-balancer-controller, v2.2.0 and v3.5.0: pkg/config/runtime_config.go (the lock)"
  - "kubernetes-sigs/aws-load-balancer-controller, every stable tag from v2.2.0: pkg/config/runtime_config.go (health server)"
  - "kubernetes-sigs/aws-load-balancer-controller, every stable tag from v2.13.0: main.go, controllers/gateway/gateway_controller.go, pkg/gateway/crddetect"

components:
  controller:
    title: AWS Load Balancer Controller
    # The early 2.x manifests kept the image name of 1.x.
    images: [eks/aws-load-balancer-controller, aws-load-balancer-controller, aws-alb-ingress-controller]
    health: {flag: --health-probe-bind-addr, default: ":61779"}
    floor: {cpu: 100m, memory: 200Mi}
    flagParser: pflag
    election:
      default: true
      switch: {flag: --enable-leader-election}
      fatal: true
      lock: lease
      name: {default: aws-load-balancer-controller-leader, flag: --leader-election-id}
      namespace: {default: (own), flag: --leader-election-namespace}
      # controller-runtime's defaults. No release has a flag, a variable or a value for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    versions:
      # A ConfigMap, and from 2.5.0 both a ConfigMap and a Lease.
      <2.8.1:
        election: {lock: any}
      <2.2.0: {floor: null}

charts:
  aws-load-balancer-controller:
    nicknames: [aws-load-balancer, aws-loadbalancer-controller, aws-lb-controller, aws-lbc, aws-alb-controller]
    publishers:
      [aws.github.io/eks-charts, github.com/aws/eks-charts, github.com/kubernetes-sigs/aws-load-balancer-controller]
    signature:
      - [clusterName, vpcId]
      - [clusterName, vpcTags]
      - [clusterName, ingressClass]
      - [clusterName, defaultTags]
      - [clusterName, enableCertManager]
      - [ingressClassParams]
      - [ingressClassConfig.default]
      - [createIngressClassResource]
      - [enableServiceMutatorWebhook]
      - [serviceMutatorWebhookConfig]
      - [enableShield]
      - [enableWaf]
      - [enableWafv2]
      - [enablePodReadinessGateInject]
      - [enableBackendSecurityGroup]
      - [disableRestrictedSecurityGroupRules]
      - [defaultTargetType]
      - [defaultSSLPolicy]
      - [keepTLSSecret]
      - [targetgroupbindingMaxConcurrentReconciles]
    ignored:
      controller.resources: resources
      replicas: replicaCount
      controller.replicas: replicaCount
      controller.replicaCount: replicaCount
      controller.livenessProbe: livenessProbe
      controller.readinessProbe: readinessProbe
      startupProbe: false
      leaderElection: false
      enableLeaderElection: false
      extraArgs: false
      args: false
    crds: {ship: folder}
    versions:
      <1.7.0:
        ignored: {readinessProbe: false, controller.readinessProbe: false}

crds:
  groups: [elbv2.k8s.aws, gateway.k8s.aws, aga.k8s.aws]
  repositories: [kubernetes-sigs/aws-load-balancer-controller]
  upstream:
    paths:
      - config/crd/bases/*.yaml
      - config/crd/aga/*.yaml
      - config/crd/gateway/*.yaml
      - helm/aws-load-balancer-controller/crds/*.yaml
    since: 2.0.0
  upgradeWith: kubectl apply on the files in the chart's crds/ folder, at the version that you deploy
  # The other kinds serve features that are off by default, or that start only where certain CRDs are found.
  needs: {targetgroupbindings.elbv2.k8s.aws: v1beta1, ingressclassparams.elbv2.k8s.aws: v1beta1}
  versions:
    <2.2.0:
      needs: {ingressclassparams.elbv2.k8s.aws: null}
    <2.0.0: {needs: null}

# From 3.2.0 both gates are on by default, but then each turns itself off where its CRDs are not served.
features:
  alb-gateway:
    component: controller
    oldest: 2.13.0
    switches: [{flag: --feature-gates, has: ALBGatewayAPI=true}]
    if: to_string(controllerConfig.featureGates.ALBGatewayAPI) == 'true'
    needs:
      gatewayclasses.gateway.networking.k8s.io: v1
      gateways.gateway.networking.k8s.io: v1
      httproutes.gateway.networking.k8s.io: v1
      grpcroutes.gateway.networking.k8s.io: v1
  nlb-gateway:
    component: controller
    oldest: 2.13.0
    switches: [{flag: --feature-gates, has: NLBGatewayAPI=true}]
    if: to_string(controllerConfig.featureGates.NLBGatewayAPI) == 'true'
    needs:
      gatewayclasses.gateway.networking.k8s.io: v1
      gateways.gateway.networking.k8s.io: v1
      tlsroutes.gateway.networking.k8s.io: v1
      tcproutes.gateway.networking.k8s.io: v1
      udproutes.gateway.networking.k8s.io: v1
    versions:
      <3.5.0:
        needs:
          tcproutes.gateway.networking.k8s.io: v1alpha2
          udproutes.gateway.networking.k8s.io: v1alpha2
      <3.2.0:
        needs:
          tlsroutes.gateway.networking.k8s.io: v1alpha2
