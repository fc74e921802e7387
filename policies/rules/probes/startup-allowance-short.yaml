title: The controller has too little time to start
severity: warning
subject: controller
params: {without_probe: 30, with_probe: 20, recommended: 60}
let:
  enough: max([params.recommended, add(params.without_probe, `1`), params.with_probe])
when: (startup.present && startup.allowance < params.with_probe) || (!(startup.present) && startup.allowance <= params.without_probe)
weighs:
  - {fact: startup.allowance, when: startup.present, against: [params.with_probe], seen: observed.start_slow}
  - {fact: startup.allowance, when: "!(startup.present)", against: [params.without_probe], seen: observed.start_slow}
at:
  - {fact: startup.failures, when: startup.present}
  - liveness.delay
measures: [startup.allowance]
message:
  - "{name} can be killed {startup.allowance} after it starts, if its health endpoint is not up by then."
  - With little CPU or a slow API server a start can take longer than that, each time.
  - {text: A startupProbe would also cure this., when: "!(startup.present) && !chart"}
fix:
  startup.failures: startup.present && add(ceil(divide(enough, startup.period)), `1`) || `null`
  liveness.delay: "!(startup.present) && enough || `null`"
help: >-
  A starting container is only sure of initialDelaySeconds + (failureThreshold - 1) x periodSeconds, by its startup probe
  or, without one, its liveness probe. Public reports failed at 15 to 30 s and were cured by a longer delay or a startup
  probe. The thresholds are ours.
symptoms: ['(Liveness|Startup) probe failed: .*(connection refused|statuscode: 50[03])', 'failed (startup|liveness) probe']
cannot_see: How long a start takes in your cluster, and whether the process exits by itself before it listens.
references: [https://github.com/cloudnative-pg/cloudnative-pg/issues/7007, https://github.com/apache/camel-k/issues/2173]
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
              initialDelaySeconds: 5
cases:
  - {expect: fail, line: 13, says: killed 25 s after}
  - {expect: pass, edit: ["initialDelaySeconds: 5", "initialDelaySeconds: 60"]}
  - {expect: pass, edit: ["livenessProbe:", "startupProbe: {tcpSocket: {port: 8081}, failureThreshold: 30}\n          livenessProbe:"]}
  - {expect: fail, says: failureThreshold to 31, edit: ["livenessProbe:", "startupProbe: {tcpSocket: {port: 8081}, periodSeconds: 2}\n          livenessProbe:"]}
  - {expect: undecided, edit: ["initialDelaySeconds: 5", "initialDelaySeconds: ${D}"]}
