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

components:
  controller:
    title: AWS Load Balancer Controller
    # The early 2.x manifests kept the image name of 1.x.
    images: [eks/aws-load-balancer-controller, aws-load-balancer-controller, aws-alb-ingress-controller]
    floor: {cpu: 100m, memory: 200Mi}
    flagParser: pflag
    election:
      default: true
      switch: {flag: --enable-leader-election}
      fatal: true
      lock: lease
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
    oldest: 1.2.0
    newest: 3.5.0
    installs:
      {1.2.0: 2.2.0, 1.2.3: 2.2.1, 1.2.5: 2.2.2, 1.2.6: 2.2.3, 1.2.7: 2.2.4, 1.3.1: 2.3.0, 1.3.3: 2.3.1, 1.4.0: 2.4.0,
       1.4.1: 2.4.1, 1.4.2: 2.4.2, 1.4.4: 2.4.3, 1.4.5: 2.4.4, 1.4.6: 2.4.5, 1.4.7: 2.4.6, 1.4.8: 2.4.7, 1.5.0: 2.5.0,
       1.5.1: 2.5.1, 1.5.3: 2.5.2, 1.5.4: 2.5.3, 1.5.5: 2.5.4, 1.6.0: 2.6.0, 1.6.1: 2.6.1, 1.6.2: 2.6.2, 1.7.0: 2.7.0,
       1.7.1: 2.7.1, 1.7.2: 2.7.2, 1.8.0: 2.8.0, 1.8.1: 2.8.1, 1.8.2: 2.8.2, 1.8.3: 2.8.3, 1.9.0: 2.9.0, 1.9.1: 2.9.1,
       1.9.2: 2.9.2, 1.10.0: 2.10.0, 1.10.1: 2.10.1, 1.11.0: 2.11.0, 1.12.0: 2.12.0, 1.13.0: 2.13.0, 1.13.1: 2.13.1,
       1.13.2: 2.13.2, 1.13.3: 2.13.3, 1.13.4: 2.13.4, 1.14.0: 2.14.0, 1.14.1: 2.14.1, 1.15.0: 2.15.0, 1.16.0: 2.16.0,
       1.17.0: 2.17.0, 1.17.1: 2.17.1, 3.0.0: 3.0.0, 3.1.0: 3.1.0, 3.2.0: 3.2.0, 3.2.1: 3.2.1, 3.2.2: 3.2.2,
       3.3.0: 3.3.0, 3.4.0: 3.4.0, 3.4.1: 3.4.1, 3.4.2: 3.4.2, 3.4.3: 3.4.3, 3.5.0: 3.5.0}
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
    defaults:
      replicaCount: 2
      priorityClassName: system-cluster-critical
      livenessProbe: {initialDelaySeconds: 30, timeoutSeconds: 10, failureThreshold: 2}
      readinessProbe: {initialDelaySeconds: 10, timeoutSeconds: 10, failureThreshold: 2}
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
    workloads:
      controller:
        name: aws-load-balancer-controller
        container: aws-load-balancer-controller
        tag: .image.tag
        replicas: {if: "!(autoscaling.enabled)", then: .replicaCount}
        hostNetwork: .hostNetwork
        priorityClassName: .priorityClassName
        resources: .resources
        ports: [webhook-server, metrics-server]
        livenessProbe: .livenessProbe
        readinessProbe: .readinessProbe
        env: [{map: .env}]
    versions:
      <1.12.0:
        workloads:
          controller: {replicas: .replicaCount}
      <1.7.0:
        ignored: {readinessProbe: false, controller.readinessProbe: false}
        workloads:
          controller: {readinessProbe: null}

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
