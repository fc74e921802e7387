title: An accepted finding is no longer there
severity: note
subject: input
when: problem == 'unused-suppression'
message: "{cause}"
help: >-
  A comment, annotation, configuration entry or baseline entry that matches nothing would hide the finding if it came
  back. Remove it. Entries of the configuration are only reported by a scan of its whole folder.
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
            # opvitals: ignore[resources/requests-missing] sized by a mutating webhook
            resources: {requests: {cpu: 100m, memory: 64Mi}}
cases:
  - {expect: fail, line: 11}
  - {expect: pass, edit: ["          # opvitals: ignore[resources/requests-missing] sized by a mutating webhook\n", ""]}
