title: A probe does not ask where the health server listens
severity: error
subject: controller
when: health.fault
warning_when: "!(health.certain)"
at: health.fault
message:
  - {text: "{name} is set to serve its health checks on {health.address:origin}", when: health.fault != 'off'}
  - {text: "{health.setting} is {health.address}, which leaves {name} without a health server on a fixed port", when: health.fault == 'off'}
  - {text: ", but its {health.probes} probe asks port {health.asked}.", when: "health.fault != 'loopback' && health.asked && length(health.probes) == `1`"}
  - {text: ", but its {health.probes} probes ask port {health.asked}.", when: "health.fault != 'loopback' && health.asked && length(health.probes) > `1`"}
  - {text: ", but the chart's {health.probes} probe does not follow this setting.", when: "health.fault != 'loopback' && !(health.asked)"}
  - {text: ", which is loopback, but the kubelet asks the pod's address.", when: health.fault == 'loopback'}
  - {text: The pod never becomes ready, when: "health.probes == ['readiness']"}
  - {text: The kubelet keeps restarting it, when: "health.probes != ['readiness']"}
  - {text: ", unless the program answers on that port anyway", when: "!(health.certain)"}
  - .
cure:
  - {text: "Take the host out of {health.setting}, and keep the colon and the port.", when: health.fault == 'loopback'}
  - {text: "Give {health.setting} the port {health.asked}", when: "health.fault != 'loopback' && health.asked"}
  - {text: ", or aim the probe at the port of {health.address}.", when: health.fault == 'port' && health.asked}
  - {text: ", or remove the probe.", when: health.fault == 'off' && health.asked}
  - {text: "Remove {health.setting}. If the port must move, use a value of the chart that moves the probe too, or patch the probe.", when: "health.fault != 'loopback' && !(health.asked)"}
help: >-
  The health server's address comes from a flag, a variable, a mounted configuration file or the profile's default, and
  the probe's port is written elsewhere, so the two can drift apart. A probe that asks another listener on purpose is left
  alone: one with another path, such as /metrics, one over HTTPS, and one whose port a sidecar or another setting names.
  For a program without a profile, only controller-runtime's own flag or variable makes this an error. Under another
  spelling a second listener may answer, and a default in the code may override a configuration file.
symptoms:
  - '(Liveness|Readiness|Startup) probe failed: .*(connection refused|statuscode: 404)'
  - 'no endpoints available for service'
cannot_see: A program that has not opened its port yet, or that listens where no setting in the files says.
references: [https://github.com/adobe/cluster-registry/pull/83, https://github.com/kubermatic/kubermatic/pull/12721]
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
            args: ["--health-probe-bind-address=:8081"]
            livenessProbe:
              httpGet: {path: /healthz, port: 9440}
cases:
  - {expect: fail, line: 11, level: error, says: asks port 9440}
  - {expect: pass, edit: [":8081", ":9440"]}
  - {expect: pass, edit: [/healthz, /metrics]}
  - {expect: fail, says: loopback, edit: [":8081", "127.0.0.1:9440"]}
  - {expect: fail, level: warning, edit: ["health-probe-bind-address=:", "healthz-port="]}
  - {expect: undecided, edit: [":8081", ":${PORT}"]}
