title: Karpenter
oldest: 0.27.0
newest: 1.14.1
sources:
  - "aws/karpenter-provider-aws, every stable tag: charts/karpenter, charts/karpenter-crd, pkg/apis/crds"
  - "aws/karpenter-provider-aws: website/content/en/preview/getting-started (1 CPU and 1Gi)"
  - "kubernetes-sigs/karpenter: pkg/operator/operator.go, pkg/operator/options/options.go"
  - https://docs.aws.amazon.com/eks/latest/userguide/fargate-pod-configuration.html
  - "aws/karpenter-provider-aws, v0.3.0, v0.16.0, v0.27.0 and v1.14.1: the install docs, hack/release (publishers)"
  - "kubernetes-sigs/karpenter, v0.27.0, v1.0.0 and 6e7eab7a: pkg/operator/{options,injection} (flag parser)"
  - "kubernetes-sigs/karpenter, every tag from v0.27.0 to v1.2, and v1.14.1: pkg/operator (the lock)"
  - "kubernetes-sigs/karpenter, every stable tag from v0.32.0: pkg/operator/options/options.go (health server)"

components:
  controller:
    images: [karpenter/controller]
    health: {flag: --health-probe-port, env: HEALTH_PROBE_PORT, default: 8081}
    floor: {cpu: 1, memory: 1Gi}
    advice:
      resources/requests-missing: On Fargate, a pod without requests gets 0.25 vCPU and 0.5 GB, where Karpenter keeps losing its lease.
    flagParser: go
    election:
      default: true
      switch: {flag: --disable-leader-election, env: DISABLE_LEADER_ELECTION, negated: true}
      fatal: true
      lock: lease
      name: {default: karpenter-leader-election, flag: --leader-election-name, env: LEADER_ELECTION_NAME}
      namespace: {default: (own), flag: --leader-election-namespace, env: LEADER_ELECTION_NAMESPACE}
      # controller-runtime's defaults. No release has a flag, a variable or a value for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
    versions:
      <1.1.0:
        election:
          name: {flag: null, env: null}
          namespace: {flag: null, env: SYSTEM_NAMESPACE}
      <0.30.0:
        election:
          namespace: {env: null}
      <1.0.0:
        election:
          switch: {flag: --leader-elect, env: LEADER_ELECT, negated: false}
      <0.32.0:
        health: null
    reports:
      - {url: https://github.com/zalando-incubator/kubernetes-on-aws/pull/6996,
         setting: limits.memory, failed: 100Mi, what: OOM-killed, scale: a new cluster}

charts:
  karpenter:
    publishers:
      [public.ecr.aws/karpenter, charts.karpenter.sh, awslabs.github.io/karpenter,
       github.com/aws/karpenter-provider-aws, github.com/aws/karpenter, github.com/awslabs/karpenter]
    signature:
      - [settings.clusterName]
      - [settings.interruptionQueue]
      - [settings.aws.clusterName]
      - [settings.aws.defaultInstanceProfile]
      - [settings.featureGates.spotToSpotConsolidation]
    ignored:
      resources: controller.resources
      replicaCount: replicas
      controller.replicas: replicas
      livenessProbe: false
      readinessProbe: false
      controller.livenessProbe: false
      controller.readinessProbe: false
      controller.startupProbe: false
      leaderElection: false
      controller.leaderElection: false
    crds: {ship: folder}
  karpenter-crd:
    publishers: [public.ecr.aws/karpenter, github.com/aws/karpenter-provider-aws, github.com/aws/karpenter]
    crds: {ship: templates}

crds:
  groups: [karpenter.sh, karpenter.k8s.aws]
  repositories: [aws/karpenter-provider-aws, aws/karpenter]
  upstream: {paths: [pkg/apis/crds/*.yaml], since: 0.27.0}
  upgradeWith: the chart karpenter-crd, at the controller's version
  needs: {nodepools.karpenter.sh: v1, nodeclaims.karpenter.sh: v1, ec2nodeclasses.karpenter.k8s.aws: v1}
  breaks:
    # https://github.com/aws/karpenter-provider-aws/issues/7471
    - controller: ">=1.1.0"
      crd: nodeclaims.karpenter.sh
      mended: 1.0.9
      effect: No node can be created, because the NodeClaim CRD rejects the label karpenter.k8s.aws/ec2nodeclass that it puts on each.
  versions:
    <1.0.0:
      needs: {nodepools.karpenter.sh: v1beta1, nodeclaims.karpenter.sh: v1beta1, ec2nodeclasses.karpenter.k8s.aws: v1beta1}
    <0.33.0:
      needs: {provisioners.karpenter.sh: v1alpha5, awsnodetemplates.karpenter.k8s.aws: v1alpha1}
    <0.32.0:
      needs: {nodepools.karpenter.sh: null, nodeclaims.karpenter.sh: null, ec2nodeclasses.karpenter.k8s.aws: null}
