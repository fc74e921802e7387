title: The memory limit is too small
severity: warning
subject: controller
params: {too_small: 128Mi, recommended: 256Mi}
let:
  # Our general threshold gives way to what the cluster shows. Usage alone would not show a kill.
  easy: >-
    observed.troubled == `false` && (observed.pods || observed.history) && origin(params.too_small) == 'rule'
    && observed.memory <= multiply(limits.memory, `0.7`)
  # What upstream suggests comes after a floor, evidence and the user's own figure.
  unsized: "!(floor.memory) && !(suggested.memory_limit) && origin(params.recommended) == 'rule'"
  upstream_limit: unsized && upstream.memory_limit >= params.recommended && upstream.memory_limit > limits.memory && upstream.memory_limit
when: limits.memory > `0` && ((limits.memory <= params.too_small && !easy) || limits.memory < floor.memory)
superseded_by: [resources/oom-killed, resources/usage-near-limit]
weighs: [{fact: limits.memory, against: [params.too_small, floor.memory]}]
at: limits.memory
message:
  - "{name} is limited to {limits.memory:origin} of memory"
  - {text: ", under its floor of {floor.memory}", when: limits.memory < floor.memory}
  - ". Its caches grow with the cluster, and it is OOM-killed if they outgrow that."
  - {text: "With no request of its own, a higher limit is also a higher request.", when: origin(requests.memory) == 'kubernetes'}
  - {text: "{suggested.why}", when: suggested.memory_limit}
  - {text: "Upstream suggests a limit of {upstream.memory_limit} in {upstream.where}.", when: upstream_limit}
fix: {limits.memory: "max([params.recommended, floor.memory || `0`, suggested.memory_limit || upstream_limit || `0`])"}
guessed: {limits.memory: unsized && !upstream_limit}
help: >-
  A controller holds every object that it watches in memory. The 128Mi of the operator scaffolds has been too little in
  public reports. Above that, failing and cured sizes overlap, so only a profile's floor flags more. The figures are ours.
symptoms:
  - 'OOMKilled'
  - 'Exit Code:\s+137'
  - '(?i)out of memory'
  - '(failed calling (admission )?webhook|conversion webhook for).*(deadline exceeded|Client.Timeout)'
  - '(failed calling (admission )?webhook|conversion webhook for).*(no endpoints available|connection refused|connection reset|EOF)'
cannot_see: How much memory it needs in your cluster. That depends on the number and size of the objects that it watches.
references: [https://github.com/openstack-k8s-operators/infra-operator/pull/65]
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
                memory: 128Mi
cases:
  - {expect: fail, line: 13}
  - {expect: pass, edit: [128Mi, 256Mi]}
  - {expect: undecided, edit: [128Mi, "${MEMORY}"]}
