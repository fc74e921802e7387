title: A timing is set that this version of the binary does not have
severity: warning
subject: timing
when: timing.unsupported
error_when: timing.unsupported == 'flag'
at: timing.text
message:
  - "{name} {version} has no {timing.name}."
  - {text: An unknown flag stops it at start., when: timing.unsupported == 'flag'}
  - {text: The variable does nothing., when: timing.unsupported == 'env'}
cure:
  - {text: "Remove it, or spell it as this version's --help does.", when: election.tunable}
  - {text: Remove it. This version's timings are fixed., when: "!(election.tunable)"}
help: >-
  Controllers spell their timings differently, and gain them in different releases. This is only reported for a version
  that a profile covers.
symptoms: ['(flag provided but not defined|unknown flag): -+[\w-]*(lease|renew|retry)']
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
            image: quay.io/ansible/awx-operator:2.6.0
            args: [--leader-elect, --leader-elect-lease-duration=60s]
cases:
  - {expect: fail, line: 11, level: error}
  - {expect: pass, edit: [2.6.0, 2.19.1]}
  - {expect: pass, edit: [2.6.0, latest]}
