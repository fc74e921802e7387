title: The CPU limit throttles the controller
severity: warning
subject: controller
params: {minimum: 200m, recommended: 500m}
let:
  least: max([params.minimum, floor.cpu || `0`])
  # Our general threshold gives way to what the cluster shows. Usage alone would not show a restart.
  easy: >-
    observed.troubled == `false` && observed.pods && !(floor.cpu) && origin(params.minimum) == 'rule'
    && observed.cpu <= multiply(limits.cpu, `0.5`)
when: limits.cpu > `0` && limits.cpu < least && !easy
superseded_by: [resources/usage-near-limit]
weighs: [{fact: limits.cpu, against: [params.minimum, floor.cpu]}]
at: limits.cpu
message:
  - "{name} is limited to {limits.cpu:origin} CPU, which is under {least} CPU."
  - A burst of work is throttled even on an idle node, and it can then miss its probes and lease renewals. Having no CPU limit is fine too.
  - {text: "With no request of its own, a higher limit is also a higher request.", when: origin(requests.cpu) == 'kubernetes'}
fix: {limits.cpu: "max([params.recommended, least])"}
help: >-
  A CPU limit stops a process for the rest of each 100 ms once its quota is spent, which is what a cache sync or a burst
  of reconciles does. In public reports a limit of 100m lost leases and 250m did not; the minimum of 200m is ours. A
  profile's CPU floor raises it. No rule asks for a CPU limit.
symptoms:
  - '(?i)leader ?election lost|failed to renew lease'
  - 'probe failed: .*(deadline exceeded|Client.Timeout)'
  - 'slow event handlers blocking the queue'
  - '(Liveness|Startup) probe failed: .*connection refused'
  - '(failed calling (admission )?webhook|conversion webhook for).*(deadline exceeded|Client.Timeout)'
references: [https://github.com/kubewarden/helm-charts/pull/30]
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
            resources:
              limits:
                cpu: 100m
cases:
  - {expect: fail, line: 13}
  - {expect: pass, edit: [100m, 500m]}
  - {expect: pass, edit: ["cpu: 100m", "memory: 1Gi"]}
  - {expect: undecided, edit: [100m, "${CPU}"]}
