title: The controller's requests are under its floor
severity: warning
subject: controller
params: {cpu: 100m, memory: 64Mi, token_cpu: 10m, token_memory: 16Mi}
let:
  cpu: floor.cpu || params.cpu
  memory: floor.memory || params.memory
  # Our general floor gives way to what the cluster shows.
  easy_cpu: observed.troubled == `false` && observed.cpu <= requests.cpu && !(floor.cpu) && origin(params.cpu) == 'rule'
  easy_memory: observed.troubled == `false` && observed.memory <= requests.memory && !(floor.memory) && origin(params.memory) == 'rule'
  # A request that only follows its limit is the limit rules' business.
  under_cpu: origin(requests.cpu) != 'kubernetes' && requests.cpu < cpu && !easy_cpu
  under_memory: origin(requests.memory) != 'kubernetes' && requests.memory < memory && !easy_memory
  low_cpu: surely(under_cpu)
  low_memory: surely(under_memory)
  # Many published add-ons idle under 10m, and their owners size them so.
  token_cpu: requests.cpu < params.token_cpu || (requests.cpu == params.token_cpu && !product)
  # What upstream suggests comes after a floor, evidence and the user's own figure.
  unsized_memory: low_memory && !(floor.memory) && !(suggested.memory) && origin(params.memory) == 'rule'
  upstream_memory: unsized_memory && !(observed.oom) && upstream.memory >= memory && upstream.memory
when: under_cpu || under_memory
superseded_by: [resources/requests-missing, resources/usage-above-request]
improves_on: [resources/requests-missing]
weighs:
  - {fact: requests.cpu, when: low_cpu, against: [floor.cpu, params.cpu], warn_if: token_cpu}
  - {fact: requests.memory, when: low_memory, against: [floor.memory, params.memory], warn_if: requests.memory <= params.token_memory}
at:
  - {fact: requests.cpu, when: low_cpu}
  - requests.memory
message:
  - "{name} requests"
  - {text: "{requests.cpu} CPU and {requests.memory} of memory, under the {cpu} CPU and {memory}", when: low_cpu && low_memory}
  - {text: "{requests.cpu} CPU, under the {cpu}", when: low_cpu && !low_memory}
  - {text: "{requests.memory} of memory, under the {memory}", when: low_memory && !low_cpu}
  - that is its floor.
  - {text: "On a busy node it may get little more CPU than that, and miss its probes and lease renewals.", when: low_cpu}
  - {text: "A pod that uses more memory than it requests is among the first to be evicted when its node runs short.", when: low_memory && !low_cpu}
  - {text: "{suggested.why}", when: suggested.why}
  - {text: "Upstream suggests {upstream.memory} of memory in {upstream.where}.", when: upstream_memory}
fix:
  requests.cpu: low_cpu && max([cpu, suggested.cpu || `0`]) || `null`
  requests.memory: low_memory && max([memory, suggested.memory || upstream_memory || `0`]) || `null`
guessed: {requests.memory: unsized_memory && !upstream_memory}
help: >-
  A request is the share that a controller keeps when its node is busy. The floor is upstream's where upstream documents
  a size, and otherwise ours: 100m and 64Mi, set above the 50m and 32Mi at which the AWX operator was reported to
  crash-loop. CPU and memory are one finding. Our floor alone earns a warning only for a token size: under 10m of CPU,
  10m for a controller that has no profile, or up to 16Mi.
symptoms:
  - '(?i)leader ?election lost|failed to renew lease'
  - 'probe failed: .*(deadline exceeded|Client.Timeout)'
  - 'slow event handlers blocking the queue'
  - 'The node was low on resource: memory'
  - '(failed calling (admission )?webhook|conversion webhook for).*(deadline exceeded|Client.Timeout)'
cannot_see: A node that is short of CPU, or a controller that needs more than its floor in a cluster of this size.
references: [https://github.com/ansible/awx-operator/issues/2112, https://github.com/aws/karpenter-provider-aws/issues/8843]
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
              requests:
                cpu: 10m
                memory: 64Mi
cases:
  - {expect: fail, line: 13, level: warning, basis: threshold, says: resources.requests.cpu to 100m}
  - {expect: pass, edit: ["cpu: 10m", "cpu: 100m"]}
  - {expect: fail, line: 14, edit: ["cpu: 10m", "cpu: 0.1", 64Mi, 32Mi]}
  - {expect: fail, level: note, basis: threshold, edit: ["cpu: 10m", "cpu: 25m"]}
  - {expect: fail, level: warning, edit: ["cpu: 10m", "cpu: 25m", 64Mi, 16Mi]}
  - {expect: fail, level: warning, basis: upstream, says: Upstream documents, edit: ["cpu: 10m", "cpu: 500m", registry.example.com/backup-operator, public.ecr.aws/karpenter/controller]}
  - {expect: pass, edit: ["requests:", "limits:"]}
  - {expect: undecided, edit: ["cpu: 10m", "cpu: ${CPU}"]}
