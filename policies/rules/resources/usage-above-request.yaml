title: The controller uses much more than it requests
severity: warning
subject: controller
basis: observed
params: {ratio: 1.5, least_cpu: 50m, least_memory: 32Mi}
let:
  cpu: effective.requests.cpu
  memory: effective.requests.memory
  over_cpu: observed.cpu > multiply(cpu, params.ratio) && observed.cpu >= add(cpu, params.least_cpu)
  far_over: observed.memory > multiply(memory, params.ratio) && observed.memory >= add(memory, params.least_memory)
  over_memory: far_over || (observed.evicted && observed.memory > memory)
when: observed.workload && (over_cpu || over_memory)
superseded_by: [resources/requests-missing]
improves_on: [resources/requests-missing]
at:
  - {fact: requests.memory, when: over_memory}
  - {fact: requests.cpu, when: over_cpu}
message:
  - "{name} requests only"
  - {text: "{cpu} CPU and {memory} of memory.", when: over_cpu && over_memory}
  - {text: "{cpu} CPU.", when: over_cpu && !over_memory}
  - {text: "{memory} of memory.", when: over_memory && !over_cpu}
  - {text: "On a busy node it may get little more CPU than that, and miss its probes and lease renewals.", when: over_cpu}
  - {text: "A pod that is above its memory request is among the first to be evicted.", when: over_memory}
  - "{suggested.why}"
cure:
  - {text: "Request {suggested.cpu} CPU.", when: over_cpu}
  - {text: "Request {suggested.memory} of memory.", when: over_memory}
fix:
  requests.memory: over_memory && suggested.memory || `null`
  requests.cpu: over_cpu && suggested.cpu || `null`
  limits.memory: over_memory && limits.memory < suggested.memory && suggested.memory_limit || `null`
  limits.cpu: over_cpu && limits.cpu < suggested.cpu && suggested.cpu_limit || `null`
help: >-
  It needs usage or recommendations, given with --observed. It reports usage of more than one and a half times the request,
  if that is also 50m or 32Mi more, and any eviction for memory. The figures are ours. Where a VerticalPodAutoscaler sets
  the pod's resources, the request in the files does not count.
symptoms:
  - 'The node was low on resource: memory'
  - '(?i)leader ?election lost|failed to renew lease'
  - 'probe failed: .*(deadline exceeded|Client.Timeout)'
  - 'slow event handlers blocking the queue'
  - '(failed calling (admission )?webhook|conversion webhook for).*(deadline exceeded|Client.Timeout)'
references: [https://kubernetes.io/docs/concepts/scheduling-eviction/node-pressure-eviction/]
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
                requests:
                  cpu: 100m
                  memory: 128Mi
  observed-top.txt: |
    NAMESPACE   POD                               NAME      CPU(cores)   MEMORY(bytes)
    backup      backup-operator-6f7d9c8b5-x2x9k   manager   20m          400Mi
cases:
  - {expect: fail, line: 14, level: warning, basis: observed, says: One sample is not a peak}
  - {expect: pass, edit: [128Mi, 512Mi]}
  - {expect: pass, edit: [400Mi, 180Mi]}
  - {expect: fail, line: 13, says: requests.cpu to 380m, edit: [400Mi, 100Mi, 20m, 300m]}
  - {expect: pass, edit: [400Mi, 100Mi, "cpu: 100m", "cpu: 10m"]}
