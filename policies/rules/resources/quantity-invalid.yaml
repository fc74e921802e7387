title: A request or limit is not a valid quantity
severity: error
subject: quantity
when: quantity.invalid
at: quantity.text
message: "{quantity.name} of {name} is {quantity.text}, which is not a Kubernetes quantity. The API server rejects the workload."
cure:
  - {text: "Write {quantity.meant}.", when: quantity.meant}
  - {text: Write CPU as 500m or 1 and memory as 512Mi or 1Gi., when: "!(quantity.meant)"}
fix: {quantity.text: quantity.correction}
help: Suffixes are case-sensitive and have no B, no space and no comma. 1Gi and 1G are valid; 1GB, 1GiB, 1gi and 1K are not.
symptoms: ['quantities must match the regular expression', "unable to parse quantity's suffix"]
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
                memory: 1GB
cases:
  - {expect: fail, line: 13, says: to 1Gi}
  - {expect: pass, edit: [1GB, 1Gi]}
  - {expect: pass, edit: [1GB, "1e9"]}
  - {expect: fail, edit: [1GB, "-1"]}
