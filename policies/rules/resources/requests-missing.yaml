title: The controller has no CPU or memory request
severity: warning
subject: controller
params: {cpu: 100m, memory: 64Mi}
let:
  cpu: floor.cpu || params.cpu
  memory: floor.memory || params.memory
  no_cpu: surely(requests.cpu == `null`)
  no_memory: surely(requests.memory == `null`)
  # What upstream suggests comes after a floor, evidence and the user's own figure.
  unsized_cpu: no_cpu && !(floor.cpu) && !(suggested.cpu) && origin(params.cpu) == 'rule'
  unsized_memory: (no_memory || surely(requests.memory < memory)) && !(floor.memory) && !(suggested.memory) && origin(params.memory) == 'rule'
  upstream_cpu: unsized_cpu && upstream.cpu > cpu && upstream.cpu
  upstream_memory: unsized_memory && !(observed.oom) && (no_memory || upstream.memory >= memory) && upstream.memory
when: requests.cpu == `null` || requests.memory == `null`
error_when: floor.documented && no_cpu && no_memory
basis: [{name: upstream, when: floor.documented}, threshold]
at:
  - {fact: requests.cpu, when: no_cpu}
  - requests.memory
message:
  - "{name} requests"
  - {text: "no CPU, so on a busy node it gets what other pods leave, and can miss its probes and lease renewals.", when: no_cpu && !no_memory}
  - {text: "no memory, so it is among the first pods to be evicted when its node runs short.", when: no_memory && !no_cpu}
  - {text: "no CPU and no memory, so on a busy node it is among the first to starve and to be evicted.", when: no_cpu && no_memory}
  - {text: "Upstream documents {cpu} CPU and {memory}.", when: floor.documented}
  - {text: Our threshold is that both are set., when: "!(floor.documented)"}
  - {text: "{suggested.why}", when: suggested.why}
  - {text: "Upstream suggests {upstream.cpu} CPU in {upstream.where}.", when: upstream_cpu && !upstream_memory}
  - {text: "Upstream suggests {upstream.memory} of memory in {upstream.where}.", when: upstream_memory && !upstream_cpu}
  - {text: "Upstream suggests {upstream.cpu} CPU and {upstream.memory} of memory in {upstream.where}.", when: upstream_cpu && upstream_memory}
  - {text: "The cure raises that to our floor.", when: upstream_memory < memory}
fix:
  requests.cpu: max([cpu, suggested.cpu || upstream_cpu || `0`])
  requests.memory: max([memory, suggested.memory || upstream_memory || `0`])
guessed: {requests.memory: unsized_memory && !upstream_memory}
help: >-
  Without a request a container gets the smallest share of CPU on its node, and a starved controller cannot renew its
  lease or answer its probes. It is an error where upstream documents a size, and the cure is then that size. Otherwise
  it is what an export shows, or else what upstream suggests, and no less than our floor of 100m and 64Mi. With neither,
  the memory is left for you to measure. A limit without a request counts as the request.
symptoms:
  - '(?i)leader ?election lost|failed to renew lease'
  - 'probe failed: .*(deadline exceeded|Client.Timeout)'
  - 'slow event handlers blocking the queue'
  - 'The node was low on resource: memory'
  - '(failed calling (admission )?webhook|conversion webhook for).*(deadline exceeded|Client.Timeout)'
cannot_see: A node that is short of CPU, or a controller that needs more than its floor in a cluster of this size.
references: [https://github.com/aws/karpenter-provider-aws/issues/8843]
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
            resources: {}
cases:
  - {expect: fail, line: 11, level: warning, basis: threshold}
  - {expect: pass, edit: ["resources: {}", "resources: {requests: {cpu: 100m, memory: 64Mi}}"]}
  - {expect: pass, edit: ["resources: {}", "resources: {limits: {cpu: 1, memory: 1Gi}}"]}
  - {expect: fail, level: error, basis: upstream, says: Fargate, edit: [registry.example.com/backup-operator, public.ecr.aws/karpenter/controller]}
  - {expect: undecided, edit: ["resources: {}", "resources: ${RESOURCES}"]}
