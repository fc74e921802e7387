title: A probe's timing is not a whole number
severity: error
subject: probe
when: probe.invalid
at: probe.invalid
message: "{probe.invalid} in the {probe.kind} probe of {name} is not a whole number. The API server rejects the workload."
cure: Write it without quotes, a unit or a fraction.
help: Probe timings are whole seconds or counts. A quoted, fractional or negative value is refused, and so is 5s.
symptoms: ['cannot unmarshal \w+.* into Go struct field Probe']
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
            livenessProbe:
              httpGet: {path: /healthz, port: 8081}
              timeoutSeconds: 5s
cases:
  - {expect: fail, line: 13}
  - {expect: pass, edit: [5s, "5"]}
  - {expect: fail, edit: [5s, "'5'"]}
