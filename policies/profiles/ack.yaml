title: ACK controller
sources:
  - "aws-controllers-k8s/code-generator, v0.25.0 to v0.62.1: templates/helm, templates/cmd/controller"
  - "aws-controllers-k8s/runtime, v0.20.0 to v0.61.0: pkg/config/config.go, go.mod"
  - "aws-controllers-k8s/s3-controller v1.0.4 to v1.10.0: helm, config/controller, cmd/controller"
  - "aws-controllers-k8s/ec2-controller and iam-controller from v1.0.0, elbv2-controller from v0.0.1: helm"
  - "aws-controllers-k8s/ack-chart 46.158.1: Chart.yaml (the services' chart names and versions)"
  - "aws-controllers-k8s/community: docs/content/docs/user-docs/install.md (publishers)"
  - "aws-controllers-k8s/s3-controller, v1.0.4 and v1.10.0: cmd/controller/main.go (flag parser)"
  - "aws-controllers-k8s/runtime: pkg/config/config.go (the lock)"

# Every service is generated from the same templates but numbers its own releases, so nothing here goes by version.
components:
  controller:
    images: ["aws-controllers-k8s/*-controller"]
    flagParser: pflag
    election:
      default: false
      switch: {flag: --enable-leader-election}
      fatal: true
      lock: lease
      namespace: {default: (own), flag: --leader-election-namespace}
      # controller-runtime's defaults. No release has a flag, a variable or a value for them.
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}

charts:
  # Stands for a service's chart where only the keys of a values file tell what it is.
  ack-service-chart:
    # Without backup-chart and kafka-chart, which are also likely names for people's own charts.
    aliases:
      [acm-chart, acmpca-chart, apigateway-chart, apigatewayv2-chart, applicationautoscaling-chart, athena-chart,
       autoscaling-chart, bedrock-chart, bedrockagent-chart, bedrockagentcorecontrol-chart, cloudfront-chart,
       cloudtrail-chart, cloudwatch-chart, cloudwatchlogs-chart, codeartifact-chart, cognitoidentityprovider-chart,
       documentdb-chart, dsql-chart, dynamodb-chart, ec2-chart, ecr-chart, ecrpublic-chart, ecs-chart, efs-chart,
       eks-chart, elasticache-chart, elbv2-chart, emrcontainers-chart, emrserverless-chart, eventbridge-chart,
       glue-chart, iam-chart, keyspaces-chart, kinesis-chart, kms-chart, lambda-chart, memorydb-chart, mq-chart,
       mwaa-chart, networkfirewall-chart, opensearchserverless-chart, opensearchservice-chart, organizations-chart,
       pipes-chart, prometheusservice-chart, quicksight-chart, ram-chart, rds-chart, recyclebin-chart, route53-chart,
       route53resolver-chart, s3-chart, s3control-chart, s3files-chart, s3tables-chart, s3vectors-chart,
       sagemaker-chart, secretsmanager-chart, ses-chart, sfn-chart, sns-chart, sqs-chart, ssm-chart, wafv2-chart]
    nicknames:
      [ack-acm, ack-acm-controller, ack-dynamodb, ack-dynamodb-controller, ack-ec2, ack-ec2-controller, ack-ecr,
       ack-ecr-controller, ack-eks, ack-eks-controller, ack-elasticache, ack-elasticache-controller, ack-iam,
       ack-iam-controller, ack-kms, ack-kms-controller, ack-lambda, ack-lambda-controller, ack-rds, ack-rds-controller,
       ack-route53, ack-route53-controller, ack-s3, ack-s3-controller, ack-sns, ack-sns-controller, ack-sqs,
       ack-sqs-controller]
    publishers: [public.ecr.aws/aws-controllers-k8s, github.com/aws-controllers-k8s]
    # The lowest and the highest version of any service.
    oldest: 0.0.1
    newest: 1.20.0
    signature:
      - [installScope]
      - [aws.region, resourceTags]
      - [aws.region, deletionPolicy]
      - [aws.region, aws.endpoint_url]
      - [aws.credentials.secretName, aws.credentials.profile]
      - [reconcile.defaultResyncPeriod]
      - [reconcile.resourceResyncPeriods]
      - [reconcile.defaultMaxConcurrentSyncs]
      - [log.enable_development_logging]
      - [featureGates.ResourceAdoption]
      - [featureGates.ReadOnlyResources]
      - [enableCARM]
    defaults:
      serviceAccount: {}
      deployment: {replicas: 1}
      resources:
        requests: {cpu: 50m, memory: 64Mi}
        limits: {cpu: 100m, memory: 128Mi}
    ignored:
      deployment.resources: resources
      controller.resources: resources
      replicas: deployment.replicas
      replicaCount: deployment.replicas
      deployment.replicaCount: deployment.replicas
      livenessProbe: false
      readinessProbe: false
      startupProbe: false
      deployment.livenessProbe: false
      deployment.readinessProbe: false
      deployment.startupProbe: false
      deployment.leaderElection: leaderElection
      leaderElection.leaseDuration: false
      leaderElection.renewDeadline: false
      leaderElection.retryPeriod: false
    workloads:
      # As generated since March 2024. Earlier charts have no probes, and before September 2023 no replica or election values.
      controller:
        name: ack-service-chart
        container: controller
        tag: .image.tag
        replicas: .deployment.replicas
        hostNetwork: .deployment.hostNetwork
        priorityClassName: .deployment.priorityClassName
        resources: .resources
        livenessProbe: {initialDelaySeconds: 15, periodSeconds: 20}
        readinessProbe: {initialDelaySeconds: 5, periodSeconds: 10}
        args: [{flag: --enable-leader-election, switch: .leaderElection.enabled}]
