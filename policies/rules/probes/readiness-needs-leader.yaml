title: Only the leader can pass the readiness probe
severity: warning
subject: controller
when: readiness.leader_only && (replicas > `1` || rollout.waits) && election.enabled
at:
  - {fact: replicas, when: replicas > `1`}
  - rollout.waits
higher_is_worse: [replicas]
message:
  - "{name} passes its readiness probe only while it leads."
  - text: Of its {replicas} replicas only one is ever ready, so whatever waits for the rollout, such as Helm or a Flux health check, can time out.
    when: replicas > `1`
  - text: A rolling update never finishes, since the old pod keeps the lease until a new one is ready.
    when: rollout.waits
cure:
  - {text: Run one replica., when: replicas > `1`}
  - {text: "Set strategy.type to Recreate, with no rollingUpdate beside it.", when: rollout.waits}
  - Do not aim the probe elsewhere, or a standby may get requests that it cannot serve.
help: >-
  Some programs open a port only once they hold the lease, and their readiness probe asks that port so that a Service
  reaches only the leader. A standby still takes over, but the Deployment never has all its replicas ready. A rolling
  update can stop the leader only if maxUnavailable covers every replica, and the default of 25% rounds down to none.
  The profile says which programs and versions do this.
symptoms:
  - 'Readiness probe failed: .*connection refused'
  - 'exceeded its progress deadline'
  - line: '(?i)attempting to acquire leader lease|lock is held by|not the leader\. waiting'
    unless: '(?i)successfully acquired lease|became (the )?leader'
references: [https://github.com/fluxcd/flux2/issues/4423, https://github.com/cloudnative-pg/plugin-barman-cloud/issues/419]
example: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: source-controller}
  spec:
    replicas: 2
    strategy: {type: Recreate}
    template:
      spec:
        containers:
          - name: manager
            image: ghcr.io/fluxcd/source-controller:v1.6.2
            args: [--enable-leader-election]
            readinessProbe:
              httpGet: {path: /, port: 9090}
cases:
  - {expect: fail, line: 5, says: only one is ever ready}
  - {expect: pass, edit: ["replicas: 2", "replicas: 1"]}
  - {expect: fail, line: 6, says: never finishes, edit: ["replicas: 2", "replicas: 1", Recreate, RollingUpdate]}
  - {expect: pass, edit: ["replicas: 2", "replicas: 1", "type: Recreate", "rollingUpdate: {maxUnavailable: 1}"]}
  - {expect: undecided, edit: ["replicas: 2", "replicas: ${N}"]}
