title: Strimzi
oldest: 0.35.0
newest: 1.2.0
sources:
  - "strimzi/strimzi-kafka-operator, every tag from 0.35.0 to 1.2.0: helm-charts/helm3/strimzi-kafka-operator, install/cluster-operator, the API versions in api/src/main"
  - "strimzi/strimzi-kafka-operator 0.35.0, 0.45.0 and 1.2.0: in cluster-operator, Main, ClusterOperator, ClusterOperatorConfig, leaderelection and the Entity Operator's model"
  - "strimzi/strimzi-kafka-operator 1.2.0: CHANGELOG.md, install/topic-operator, install/user-operator"
  - "strimzi/strimzi-kafka-operator 0.35.0, 0.45.0 and 1.2.0: the chart's README.md (publishers)"
  - "strimzi/strimzi-kafka-operator, 0.35.0 and 1.2.0: LeaderElectionManagerConfig.java (the lock)"
  - "strimzi/strimzi-kafka-operator 1.2.0: helm-charts/helm3/strimzi-kafka-operator/values.yaml (suggested sizes)"

suggests:
  cluster-operator: {cpu: 200m, memory: 384Mi, memoryLimit: 384Mi, in: its chart's values}

components:
  cluster-operator:
    title: Strimzi cluster operator
    images: [strimzi/operator]
    argument: cluster_operator_run.sh
    # The limit that upstream ships for this JVM.
    params:
      resources/memory-limit-too-small: {recommended: 384Mi}
    election:
      default: false
      switch: {env: STRIMZI_LEADER_ELECTION_ENABLED}
      fatal: true
      lock: lease
      name: {env: STRIMZI_LEADER_ELECTION_LEASE_NAME}
      namespace: {env: STRIMZI_LEADER_ELECTION_LEASE_NAMESPACE}
      format: milliseconds
      lease: {default: 15s, env: STRIMZI_LEADER_ELECTION_LEASE_DURATION_MS}
      renew: {default: 10s, env: STRIMZI_LEADER_ELECTION_RENEW_DEADLINE_MS}
      retry: {default: 2s, env: STRIMZI_LEADER_ELECTION_RETRY_PERIOD_MS}
    reports:
      - {url: https://github.com/strimzi/strimzi-kafka-operator/pull/3022,
         setting: limits.memory, failed: 256Mi, cured: 384Mi, what: OOM-killed}
  topic-operator:
    title: Strimzi topic operator
    images: [strimzi/operator]
    argument: topic_operator_run.sh
  user-operator:
    title: Strimzi user operator
    images: [strimzi/operator]
    argument: user_operator_run.sh

charts:
  strimzi-kafka-operator:
    nicknames: [strimzi, strimzi-operator, strimzi-cluster-operator]
    publishers: [strimzi.io/charts, quay.io/strimzi-helm, github.com/strimzi/strimzi-kafka-operator]
    signature:
      - [watchAnyNamespace]
      - [defaultImageTag, defaultImageRepository]
      - [fullReconciliationIntervalMs]
      - [operationTimeoutMs]
      - [connectBuildTimeoutMs]
      - [createGlobalResources]
      - [generateNetworkPolicy]
      - [generatePodDisruptionBudget]
      - [labelsExclusionPattern]
      - [tmpDirSizeLimit]
      - [kafkaInit]
      - [kanikoExecutor]
      - [mavenBuilder]
      - [watchNamespaces, leaderElection.enable]
    ignored:
      replicaCount: replicas
      operator.resources: resources
      clusterOperator.resources: resources
      topicOperator.resources: false
      userOperator.resources: false
      livenessProbe.timeoutSeconds: false
      livenessProbe.failureThreshold: false
      readinessProbe.timeoutSeconds: false
      readinessProbe.failureThreshold: false
      startupProbe: false
      leaderElection.enabled: leaderElection.enable
      leaderElection.leaseDuration: false
      leaderElection.renewDeadline: false
      leaderElection.retryPeriod: false
      env: extraEnvs
      extraEnv: extraEnvs
    crds: {ship: folder}
    versions:
      <0.37.0:
        ignored: {leaderElection.enable: false, leaderElection.enabled: false}

crds:
  groups: [kafka.strimzi.io, core.strimzi.io]
  repositories: [strimzi/strimzi-kafka-operator]
  upstream: {paths: [install/cluster-operator/*-Crd-*.yaml], since: 0.28.0}
  upgradeWith: kubectl apply of the release's strimzi-crds file
  # The topic and user operators can each be installed alone, with their one CRD.
  neededBy: [cluster-operator]
  needs:
    kafkas.kafka.strimzi.io: v1
    kafkanodepools.kafka.strimzi.io: v1
    kafkaconnects.kafka.strimzi.io: v1
    kafkaconnectors.kafka.strimzi.io: v1
    kafkabridges.kafka.strimzi.io: v1
    kafkamirrormaker2s.kafka.strimzi.io: v1
    kafkarebalances.kafka.strimzi.io: v1
    strimzipodsets.core.strimzi.io: v1
  breaks:
    # CHANGELOG.md, 0.49.0
    - controller: ">=0.49.0"
      crd: kafkatopics.kafka.strimzi.io
      mended: 0.49.0
      effect: The topic operator cannot work, because it uses the v1 API, which that KafkaTopic CRD lacks.
    - controller: ">=0.49.0"
      crd: kafkausers.kafka.strimzi.io
      mended: 0.49.0
      effect: The user operator cannot work, because it uses the v1 API, which that KafkaUser CRD lacks.
  versions:
    <1.0.0:
      needs:
        kafkas.kafka.strimzi.io: v1beta2
        kafkanodepools.kafka.strimzi.io: v1beta2
        kafkaconnects.kafka.strimzi.io: v1beta2
        kafkaconnectors.kafka.strimzi.io: v1beta2
        kafkabridges.kafka.strimzi.io: v1beta2
        kafkamirrormaker2s.kafka.strimzi.io: v1beta2
        kafkarebalances.kafka.strimzi.io: v1beta2
        strimzipodsets.core.strimzi.io: v1beta2
    <0.46.0:
      needs: {kafkamirrormakers.kafka.strimzi.io: v1beta2}
    # Node pools were behind a feature gate.
    <0.41.0:
      needs: {kafkanodepools.kafka.strimzi.io: null}
