title: A request is above its limit
severity: error
subject: controller
let:
  cpu_above: requests.cpu > limits.cpu
  memory_above: requests.memory > limits.memory
when: cpu_above || memory_above
at:
  - {fact: limits.cpu, when: cpu_above && origin(limits.cpu) == 'written'}
  - {fact: requests.cpu, when: cpu_above}
  - {fact: limits.memory, when: origin(limits.memory) == 'written'}
  - requests.memory
higher_is_worse: [requests.cpu, requests.memory]
message:
  - {text: "{name} requests {requests.cpu} CPU but is limited to {limits.cpu:origin}.", when: cpu_above}
  - {text: "{name} requests {requests.memory} of memory but is limited to {limits.memory:origin}.", when: memory_above}
  - The API server rejects the workload.
fix:
  limits.cpu: cpu_above && requests.cpu || `null`
  limits.memory: memory_above && requests.memory || `null`
help: >-
  Kubernetes refuses a container whose request is above its limit. In a values file the limit is often the chart's
  default, which stays when only the request is raised.
symptoms: ['must be less than or equal to (cpu|memory) limit']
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
              requests: {memory: 512Mi}
              limits: {memory: 384Mi}
cases:
  - {expect: fail, line: 13}
  - {expect: pass, edit: [384Mi, 512Mi]}
  - {expect: pass, edit: [384Mi, 0.5Gi]}
  - {expect: undecided, edit: [384Mi, "'${LIMIT}'"]}
