title: Several replicas run with leader election off
severity: warning
subject: controller
when: role == 'controller' && replicas > `1` && election.enabled == `false`
superseded_by: [leader-election/flag-dropped]
at:
  - {fact: election.enabled, when: origin(election.enabled) == 'written'}
  - replicas
higher_is_worse: [replicas]
message:
  - "{name} runs {replicas} replicas"
  - {text: with leader election off., when: election.supported}
  - {text: and has no leader election., when: "!(election.supported)"}
  - Each reconciles every object, and they undo or duplicate each other's work.
cure: Run one replica.
fix: {election.enabled: election.supported || `null`}
help: Without election, every replica is active. They race on updates, and can create an external resource twice.
symptoms: ['the object has been modified; please apply your changes']
cannot_see: Another installation of the same controller that watches the same objects.
references: [https://github.com/aws-controllers-k8s/community/issues/2944]
example: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backup-operator}
  spec:
    replicas: 2
    template:
      spec:
        serviceAccountName: backup-operator
        containers:
          - name: manager
            image: registry.example.com/backup-operator:1.4.0
            args: [--leader-elect=false]
cases:
  - {expect: fail, line: 12}
  - {expect: pass, edit: ["=false", ""]}
  - {expect: pass, edit: ["replicas: 2", "replicas: 1"]}
  - {expect: undecided, edit: ["--leader-elect=false", --v=2]}
