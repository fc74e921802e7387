title: The change cuts a probe's timeout or budget by half or more
severity: warning
subject: cut
basis: change
params: {share: 0.5}
when: >-
  (starts_with(cut.setting, 'liveness.') || cut.setting == 'startup.allowance')
  && cut.after <= multiply(cut.before, params.share)
at: cut.after
message:
  - This change cuts
  - {text: "the time that {name} has to answer its liveness probe", when: cut.setting == 'liveness.timeout'}
  - {text: "the stall that {name} always survives", when: cut.setting == 'liveness.hang'}
  - {text: "the time that {name} has to start", when: cut.setting == 'startup.allowance'}
  - from {cut.before} to {cut.after}. If it needs longer than that, the kubelet restarts it.
cure: >-
  Lower it in smaller steps. If you know that it never needs that long, accept the cut with the comment
  "# opvitals: ignore[probes/sharp-cut]" on that line.
help: >-
  Only with --since. A generous probe is often the cure for an earlier outage, which no threshold knows of. The rule looks
  at the liveness timeout, the stall that is always survived, and the time to start. Removing a liveness probe is no cut.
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
              tcpSocket: {port: 8081}
              initialDelaySeconds: 300
              timeoutSeconds: 5
              failureThreshold: 4
before: ["failureThreshold: 4", "failureThreshold: 12"]
cases:
  - {expect: fail, line: 15, basis: change, says: always survives from 115 s to 35 s}
  - {expect: pass, edit: ["failureThreshold: 4", "failureThreshold: 8"]}
  - {expect: fail, line: 13, before: ["300", "900"], says: has to start}
  - {expect: fail, line: 14, before: ["timeoutSeconds: 5", "timeoutSeconds: 30"], says: to answer}
  - {expect: pass, edit: [livenessProbe, readinessProbe]}
