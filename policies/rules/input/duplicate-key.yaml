title: A key is given twice
severity: note
subject: input
when: problem == 'duplicate-key'
message: "{cause} is given twice. Helm and the scan use this last one whole, and drop the earlier."
cure: Merge the two.
help: >-
  A repeated key replaces the earlier one without merging, so the settings under that are lost. Only documents that
  describe a controller are reported.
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
            resources: {requests: {cpu: 100m}}
            resources: {limits: {memory: 256Mi}}
cases:
  - {expect: fail, line: 12}
  - {expect: pass, edit: ["}\n          resources: {limits", ", limits"]}
