title: A request or limit is surely a slip of the unit
severity: warning
subject: quantity
when: quantity.slip
error_when: quantity.name == 'limits.memory' || quantity.name == 'requests.cpu'
at: quantity.text
message:
  - "{quantity.name} of {name} is {quantity.text}, which Kubernetes reads as {quantity.value}"
  - {text: "bytes.", when: "ends_with(quantity.name, 'memory')"}
  - {text: "whole cores.", when: "ends_with(quantity.name, 'cpu')"}
  - {text: "The container cannot start in that.", when: quantity.name == 'limits.memory'}
  - {text: "No node can take the pod.", when: quantity.name == 'requests.cpu'}
cure:
  - {text: "Write {quantity.meant}.", when: quantity.meant}
  - {text: Write CPU as 500m or 1 and memory as 512Mi or 1Gi., when: "!(quantity.meant)"}
fix: {quantity.text: quantity.correction}
help: >-
  The suffix m means a thousandth, so 512m of memory is half a byte, and the API server accepts it. Memory under
  100 kB without a proper suffix, and CPU of 100 cores or more, are taken to be slips.
symptoms: ['fractional byte value', 'container init was OOM-killed', 'Insufficient cpu']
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
                memory: 512m
cases:
  - {expect: fail, line: 13, level: error, says: to 512Mi}
  - {expect: pass, edit: [512m, 512Mi]}
  - {expect: pass, edit: [512m, 107374182400m]}
  - {expect: fail, level: warning, says: Write 500m, edit: ["memory: 512m", "cpu: 500"]}
