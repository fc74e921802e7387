title: A limit is written as null
severity: warning
subject: controller
when: limits.null
at: limits.null
message: >-
  {name} has a null for {limits.null}, and no default of a chart takes that away. The API server reads it as a limit of 0,
  and rejects the workload if there is a request.
cure: Remove the key.
help: >-
  In Helm values a null deletes the chart's default. Where there is no default it is rendered as it is, and Helm, kubectl
  create and server-side apply send it to the API server. Only client-side apply drops it.
symptoms: ['must be less than or equal to (cpu|memory) limit of 0\b']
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
              requests: {cpu: 100m, memory: 256Mi}
              limits: {cpu: null, memory: 256Mi}
cases:
  - {expect: fail, line: 13, says: limits.cpu}
  - {expect: pass, edit: ["cpu: null, ", ""]}
