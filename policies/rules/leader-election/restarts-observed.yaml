title: A controller with a short lease keeps exiting
severity: warning
subject: controller
basis: observed
params: {minimum: 20, restarts: 3}
when: observed.crashes && election.enabled && !surely(election.fatal == `false` || election.renew >= params.minimum)
note_when: observed.crashes < params.restarts
at:
  - {fact: election.renew, when: election.renew}
  - election.enabled
message:
  - "{name} exits by itself. Its pods' restarts number {observed.crashes}, and one last ended as {observed.ending}."
  - {text: "It gives up its lease if it cannot renew it for {election.renew:origin}, which looks just like this.", when: election.renew}
  - {text: "A lost lease looks just like this, and most controllers give theirs up after 10 s.", when: "!surely(election.renew)"}
  - Only its log can tell.
cure: Run `opvitals diagnose` on the output of `kubectl logs --previous`.
help: >-
  It needs an export of the pods, given with --observed. A controller that loses its lease exits with an error, and so does
  one that panics or is misconfigured. Restarts after an OOM kill, a probe or a node's reboot do not count. Fewer than three
  are a note.
symptoms:
  - '(?i)leader ?election lost|failed to renew lease'
references: [https://github.com/ansible/awx-operator/issues/2112]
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
              args: [--leader-elect, --leader-elect-lease-duration=60s, --leader-elect-renew-deadline=10s]
  observed-pods.yaml: |
    kind: Pod
    metadata:
      name: backup-operator-6f7d9c8b5-x2x9k
      namespace: backup
      ownerReferences: [{kind: ReplicaSet, name: backup-operator-6f7d9c8b5}]
    spec:
      containers:
        - name: manager
          image: registry.example.com/backup-operator:1.4.0
    status:
      containerStatuses:
        - name: manager
          restartCount: 12
          lastState: {terminated: {reason: Error, exitCode: 1}}
cases:
  - {expect: fail, line: 11, level: warning, basis: observed, says: opvitals diagnose}
  - {expect: pass, edit: [10s, 40s]}
  - {expect: fail, level: note, edit: ["restartCount: 12", "restartCount: 1"]}
  - {expect: pass, edit: ["reason: Error, exitCode: 1", "reason: Unknown, exitCode: 255"]}
  - {expect: pass, edit: ["[--leader-elect,", "[--leader-elect=false,"]}
