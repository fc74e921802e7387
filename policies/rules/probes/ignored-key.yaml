title: A probe setting is under a key that the chart ignores
severity: warning
subject: setting
when: setting.family == 'probes' && setting.key
at: setting.key
message: The chart {chart} does not read {setting.key}, so this setting has no effect.
cure:
  - {text: "Move it to {setting.right_key}.", when: setting.right_key}
  - {text: Remove it. This chart has no value for it., when: "!(setting.right_key)"}
help: >-
  Helm accepts any key, and few charts have a schema that refuses the wrong one. The controller then runs on the chart's
  defaults while the values say otherwise. Each profile lists the keys that look right but are not read.
symptoms:
  - '(Liveness|Readiness|Startup) probe failed'
  - 'failed (startup|liveness) probe'
example:
  values.yaml: |
    AWX: {enabled: true}
    operator-controller-containers:
      manager:
        livenessProbe: {timeoutSeconds: 5}
cases:
  - {expect: fail, line: 4, says: awx-manager.livenessProbe}
  - {expect: pass, edit: ["  manager:", "  awx-manager:"]}
