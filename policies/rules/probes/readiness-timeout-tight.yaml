title: The readiness probe's timeout is too short
severity: note
subject: controller
params: {minimum: 3, recommended: 5}
when: readiness.timeout < params.minimum
weighs: [{fact: readiness.timeout, against: [params.minimum], seen: observed.readiness_slow}]
at: readiness.timeout
message: "{name} has {readiness.timeout:origin} to answer its readiness probe. If it keeps answering later, it drops out of its Services until it recovers."
fix: {readiness.timeout: "max([params.recommended, params.minimum])"}
help: >-
  A failed readiness probe restarts nothing, so this is a note. It matters most where the pod serves a webhook, since
  requests that need the webhook fail while no pod is ready. The figures are ours.
symptoms:
  - 'Readiness probe failed: .*(deadline exceeded|Client.Timeout|i/o timeout|timed out)'
  - 'no endpoints available for service'
  - '(failed calling (admission )?webhook|conversion webhook for).*(no endpoints available|connection refused|connection reset|EOF)'
cannot_see: A pod that is still starting, or a firewall or network policy in front of it.
references: [https://github.com/ansible/awx-operator/issues/2112]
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
            readinessProbe:
              httpGet: {path: /healthz, port: 8081}
              timeoutSeconds: 1
cases:
  - {expect: fail, line: 13, level: note}
  - {expect: pass, edit: ["timeoutSeconds: 1", "timeoutSeconds: 5"]}
  - {expect: undecided, edit: ["timeoutSeconds: 1", "timeoutSeconds: ${T}"]}
