title: The liveness probe kills after too short a hang
severity: warning
subject: controller
params: {minimum: 20, recommended: 30}
let:
  enough: max([params.recommended, params.minimum])
  by_period: "!settable(liveness.failures) && settable(liveness.period) && liveness.failures > `1`"
when: liveness.hang < params.minimum
weighs: [{fact: liveness.hang, against: [params.minimum], seen: observed.liveness_failing}]
at:
  - {fact: liveness.period, when: origin(liveness.failures) != 'written' && origin(liveness.period) == 'written'}
  - liveness.failures
measures: [liveness.hang]
message: >-
  {name} can be restarted after a stall of {liveness.hang} (failure threshold {liveness.failures}, period {liveness.period}).
  A busy node or a burst of work can hold it up for that long.
fix:
  liveness.failures: "!by_period && add(ceil(divide(enough, liveness.period)), `1`) || `null`"
  liveness.period: by_period && ceil(divide(enough, add(liveness.failures, `-1`))) || `null`
help: >-
  The kubelet can decide to kill a hanging container after (failureThreshold - 1) x max(period, timeout) + timeout.
  Kubernetes' defaults give 21 s. The minimum of 20 s is ours, and flags only probes that are stricter than those.
symptoms: ['Liveness probe failed: .*(deadline exceeded|Client.Timeout|i/o timeout|timed out)', 'failed liveness probe']
references: [https://github.com/apache/camel-k/issues/2173]
example: |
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
              periodSeconds: 5
              failureThreshold: 2
cases:
  - {expect: fail, line: 15, says: a stall of 10 s}
  - {expect: pass, edit: ["failureThreshold: 2", "failureThreshold: 7"]}
  - {expect: undecided, edit: ["periodSeconds: 5", "periodSeconds: ${P}"]}
