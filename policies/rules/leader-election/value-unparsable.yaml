title: A timing is in a format that the binary cannot parse
severity: error
subject: timing
when: timing.expected
at: timing.text
message: "{name} cannot parse {timing.text} for {timing.name}, and exits at start. It wants {timing.expected}."
cure: Write it as {timing.expected}.
fix: {timing.text: timing.correction}
help: Most controllers take Go durations, which need a unit. Some take whole seconds or milliseconds, and refuse a unit. The profile says which.
symptoms: ['missing unit in duration', 'invalid (value|argument) "[^"]*" for .*(lease|renew|retry)', 'NumberFormatException']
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
            image: quay.io/ansible/awx-operator:2.19.1
            args: [--leader-elect, --leader-elect-lease-duration=60]
cases:
  - {expect: fail, line: 11, says: --leader-elect-lease-duration=60s}
  - {expect: pass, edit: ["=60", "=60s"]}
  - {expect: pass, edit: ["=60", "=1m30s"]}
