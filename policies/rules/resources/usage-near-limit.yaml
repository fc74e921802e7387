title: The controller is close to its limit
severity: warning
subject: controller
basis: observed
params: {share: 0.85, share_of_peak: 0.9}
let:
  share: observed.history && params.share_of_peak || params.share
  near_cpu: effective.limits.cpu > `0` && observed.cpu >= multiply(effective.limits.cpu, params.share)
  near_memory: effective.limits.memory > `0` && observed.memory >= multiply(effective.limits.memory, share)
when: observed.workload && (near_cpu || near_memory)
superseded_by: [resources/oom-killed]
improves_on: [resources/oom-killed]
at:
  - {fact: limits.memory, when: near_memory}
  - {fact: limits.cpu, when: near_cpu}
message:
  - {text: "{name} is close to its memory limit of {effective.limits.memory}, at which it is OOM-killed.", when: near_memory}
  - {text: "{name} is close to its CPU limit of {effective.limits.cpu}, at which it is throttled.", when: near_cpu}
  - "{suggested.why}"
cure:
  - {text: "Set its memory limit to {suggested.memory_limit}.", when: near_memory}
  - {text: "Set its CPU limit to {suggested.cpu_limit}, or remove it.", when: near_cpu}
fix:
  limits.memory: near_memory && suggested.memory_limit || `null`
  limits.cpu: near_cpu && suggested.cpu_limit || `null`
help: >-
  It needs usage or recommendations, given with --observed. It reports usage of 85% of a limit or more, or 90% for memory
  that is known from history. The figures are ours. A controller often needs most just after a start, when it lists all
  that it watches, and a sample seldom catches that.
symptoms:
  - 'OOMKilled'
  - 'Exit Code:\s+137'
  - '(?i)out of memory'
  - '(?i)leader ?election lost|failed to renew lease'
  - 'probe failed: .*(deadline exceeded|Client.Timeout)'
  - 'slow event handlers blocking the queue'
  - '(failed calling (admission )?webhook|conversion webhook for).*(deadline exceeded|Client.Timeout)'
references: [https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/]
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
              resources:
                requests: {cpu: 100m, memory: 512Mi}
                limits:
                  memory: 512Mi
  observed-top.txt: |
    NAMESPACE   POD                               NAME      CPU(cores)   MEMORY(bytes)
    backup      backup-operator-6f7d9c8b5-x2x9k   manager   20m          480Mi
cases:
  - {expect: fail, line: 14, level: warning, basis: observed, says: limits.memory to 960Mi}
  - {expect: pass, edit: ["  memory: 512Mi", "  memory: 960Mi"]}
  - {expect: pass, edit: [480Mi, 400Mi]}
  - {expect: fail, says: limits.cpu to 480m, edit: ["  memory: 512Mi", "  cpu: 250m", 20m, 240m]}
