title: The controller has no CPU or memory request
severity: warning
subject: controller
params: {cpu: 100m, memory: 64Mi}
let:
  cpu: floor.cpu || params.cpu
  memory: floor.memory || params.memory
  no_cpu: surely(requests.cpu == `null`)
  no_memory: surely(requests.memory == `null`)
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
fix:
  requests.cpu: max([cpu, suggested.cpu || `0`])
  requests.memory: max([memory, suggested.memory || `0`])
guessed: {requests.memory: "!(floor.memory) && !(suggested.memory) && origin(params.memory) == 'rule'"}
help: >-
  Without a request a container gets the smallest share of CPU on its node, and a starved controller cannot renew its
  lease or answer its probes. It is an error where upstream documents a size, and the cure is then that size. Otherwise
  the cure is our floor of 100m, which is a start and not a sizing, and the memory that you measure. A limit without a request counts as the request.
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
