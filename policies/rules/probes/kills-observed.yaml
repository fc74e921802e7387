title: A probe kills the controller
severity: warning
subject: controller
basis: observed
params: {timeout: 3, hang: 20, start: 30}
let:
  by_startup: observed.killed_by == 'startup'
  # The rules for tight probes then quote the same evidence, and have a cure.
  is_slow: observed.liveness_slow && liveness.timeout < params.timeout
  is_strict: "!by_startup && liveness.hang < params.hang"
  is_early: observed.start_slow && !(startup.present) && startup.allowance <= params.start
when: observed.probe_kills && !surely(is_slow || is_strict || is_early)
at:
  - {fact: startup.failures, when: by_startup}
  - liveness.failures
message: >-
  {name} is restarted by the kubelet: {observed.probe_kills}. Either it needs longer than the probe allows, or it is
  starved or stuck.
cure: >-
  Run `opvitals diagnose` on the output of `kubectl logs --previous`. If it was still making progress, raise this probe's
  failureThreshold.
help: >-
  It needs an export of the events, given with --observed. A probe that is under our thresholds is reported by its own
  rule, which then quotes the events. This rule is for a probe that kills although it is above them. The finding goes when
  the files allow more than the pod's probe does.
symptoms:
  - '(Liveness|Startup) probe failed'
  - 'failed (startup|liveness) probe'
  - '(failed calling (admission )?webhook|conversion webhook for).*(no endpoints available|connection refused|connection reset|EOF)'
references: [https://kubernetes.io/docs/concepts/configuration/liveness-readiness-startup-probes/]
example:
  example.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: backup-operator}
    spec:
      template:
        spec:
          serviceAccountName: backup-operator
          containers:
            - name: manager
              image: registry.example.com/backup-operator:1.4.0
              livenessProbe:
                httpGet: {path: /healthz, port: 8081}
                timeoutSeconds: 5
                initialDelaySeconds: 15
                failureThreshold: 3
  observed-pods.yaml: |
    kind: Pod
    metadata:
      name: backup-operator-6f7d9c8b5-x2x9k
      namespace: backup
      ownerReferences: [{kind: ReplicaSet, name: backup-operator-6f7d9c8b5}]
    spec:
      containers:
        - name: manager
          image: registry.example.com/backup-operator:1.4.0
          livenessProbe: {timeoutSeconds: 5, initialDelaySeconds: 15}
    status:
      containerStatuses:
        - name: manager
          restartCount: 4
  observed-events.yaml: |
    kind: Event
    involvedObject: {kind: Pod, namespace: backup, name: backup-operator-6f7d9c8b5-x2x9k}
    message: Container manager failed liveness probe, will be restarted
    count: 4
cases:
  - {expect: fail, line: 15, level: warning, says: its liveness probe killed it 4 times}
  - {expect: pass, edit: ["failureThreshold: 3", "failureThreshold: 9"]}
  - {expect: pass, edit: ["failed liveness probe, will be restarted", "definition changed, will be restarted"]}
