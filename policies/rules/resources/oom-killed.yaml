title: The controller was OOM-killed
severity: warning
subject: controller
basis: observed
let:
  # With no limit in the files, the pod's own is an old one, unless something else keeps setting it.
  is_lifted: limits.memory > observed.oom_limit || (limits.memory == `null` && !(observed.defaulted) && !operated)
  at_limit: observed.oom_limit && !surely(is_lifted)
  # Without a limit it was the node that ran out, and the kernel picks the pods that are furthest above their requests.
  on_node: "!(observed.oom_limit) && !(observed.differs)"
when: observed.oom && (at_limit || on_node)
improves_on: [resources/memory-limit-too-small]
at:
  - {fact: limits.memory, when: at_limit}
  - requests.memory
message:
  - {text: "{name} ran out of memory at its limit of {observed.oom_limit}: {observed.oom}.", when: at_limit}
  - {text: "It needed more than that, and how much more is not known. The cure doubles it.", when: at_limit}
  - {text: "{name} has no memory limit, and was killed when its node ran out: {observed.oom}.", when: on_node}
  - {text: "{suggested.why}", when: on_node && suggested.why}
cure:
  - {text: "Set its memory limit to {suggested.memory_limit}.", when: at_limit}
  - {text: "Request as much memory as it uses at its peak, so that it gets a node with room.", when: on_node}
fix:
  limits.memory: at_limit && suggested.memory_limit || `null`
  requests.memory: on_node && suggested.memory || `null`
help: >-
  It needs an export of the pods, given with --observed. A kill shows that the limit was too small, but not by how much,
  so the cure doubles it. The finding goes when the files have a higher limit than the pod that was killed.
symptoms:
  - 'OOMKilled'
  - 'Exit Code:\s+137'
  - '(?i)out of memory'
  - '(failed calling (admission )?webhook|conversion webhook for).*(deadline exceeded|Client.Timeout)'
  - '(failed calling (admission )?webhook|conversion webhook for).*(no endpoints available|connection refused|connection reset|EOF)'
  - '(?i)leader ?election lost|failed to renew lease'
  - 'probe failed: .*(deadline exceeded|Client.Timeout|connection refused)'
cannot_see: A leak, which outgrows any limit. See whether its memory levels off after the cure.
references: [https://github.com/fluxcd/flux2/issues/3620]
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
                requests: {cpu: 100m, memory: 256Mi}
                limits:
                  memory: 1Gi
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
          resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 1024Mi}}
    status:
      containerStatuses:
        - name: manager
          restartCount: 7
          lastState: {terminated: {reason: OOMKilled, exitCode: 137}}
cases:
  - {expect: fail, line: 14, level: warning, basis: observed, says: limits.memory to 2Gi}
  - {expect: pass, edit: [1Gi, 2Gi]}
  - {expect: pass, edit: [OOMKilled, Error]}
  - {expect: pass, edit: ["memory: 1Gi", "cpu: 1"]}
  - {expect: fail, says: Set its memory limit to 2Gi, edit: [1Gi, "${MEMORY}"]}
  - {expect: fail, line: 12, says: its node ran out, edit: ["memory: 1Gi", "cpu: 1", "memory: 1024Mi", "cpu: 1"]}
