title: The controller has no priority class
severity: warning
subject: controller
params: {name: platform-critical}
when: "!(workload.spec.template.spec.priorityClassName)"
at: workload.spec.template.spec.priorityClassName
message: "{name} has no priority class, so ordinary pods can preempt it or keep it from being scheduled."
cure: Set priorityClassName to {params.name}.
help: On our clusters every controller runs at a priority above the applications that depend on it.
example: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backup-operator}
  spec:
    template:
      spec:
        serviceAccountName: backup-operator
        containers:
          - {name: manager, image: "registry.example.com/backup-operator:1.4.0"}
cases:
  - {expect: fail, line: 6}
  - {expect: pass, edit: ["containers:", "priorityClassName: platform-critical\n      containers:"]}
  - {expect: undecided, edit: ["containers:", "priorityClassName: ${CLASS}\n      containers:"]}
