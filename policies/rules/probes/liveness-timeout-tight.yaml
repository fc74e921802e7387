title: The liveness probe's timeout is too short
severity: warning
subject: controller
params: {minimum: 3, recommended: 5}
when: liveness.timeout < params.minimum
weighs: [{fact: liveness.timeout, against: [params.minimum], seen: observed.liveness_slow}]
at: liveness.timeout
message: "{name} has {liveness.timeout:origin} to answer its liveness probe. If it keeps answering later, as it may when busy or throttled, the kubelet restarts it."
fix: {liveness.timeout: "max([params.recommended, params.minimum])"}
help: >-
  An endpoint that keeps answering more slowly than the timeout is killed, whatever the failure threshold. An absent or
  zero timeout is 1 s. Public reports of restarts at 1 s were cured by 5 s; the minimum of 3 s is ours.
symptoms:
  - 'Liveness probe failed: .*(deadline exceeded|Client.Timeout|i/o timeout|timed out)'
  - 'failed liveness probe'
  - '(failed calling (admission )?webhook|conversion webhook for).*(no endpoints available|connection refused|connection reset|EOF)'
cannot_see: A real deadlock, or a node or network that is stalling. A longer timeout cures neither.
references: [https://github.com/ansible/awx-operator/issues/2112, https://github.com/dask/dask-kubernetes/issues/917]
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
              timeoutSeconds: 1
cases:
  - {expect: fail, line: 13, level: warning, basis: threshold, says: The threshold is ours.}
  - {expect: pass, edit: ["timeoutSeconds: 1", "timeoutSeconds: 5"]}
  - {expect: fail, line: 11, says: Kubernetes' default, edit: ["timeoutSeconds: 1", ""]}
  - {expect: fail, edit: ["timeoutSeconds: 1", "timeoutSeconds: 0"]}
  - {expect: fail, level: warning, basis: record, says: awx-operator/issues/2112, edit: ["registry.example.com/backup-operator:1.4.0", "quay.io/ansible/awx-operator:2.19.1"]}
  - {expect: fail, level: warning, basis: upstream, says: raised this default to 5 s in version 0.34.0, edit: ["registry.example.com/backup-operator:1.4.0", "registry.k8s.io/descheduler/descheduler:v0.32.0"]}
  - {expect: fail, level: note, basis: default, edit: ["registry.example.com/backup-operator:1.4.0", "docker.io/envoyproxy/gateway:v1.5.0"]}
  - {expect: undecided, edit: ["timeoutSeconds: 1", "timeoutSeconds: ${T}"]}
