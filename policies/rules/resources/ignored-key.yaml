title: A resources setting is under a key that the chart ignores
severity: warning
subject: setting
when: setting.family == 'resources' && setting.key
at: setting.key
message: The chart {chart} does not read {setting.key}, so this setting has no effect.
cure:
  - {text: "Move it to {setting.right_key}.", when: setting.right_key}
  - {text: Remove it. This chart has no value for it., when: "!(setting.right_key)"}
help: >-
  Helm accepts any key, and few charts have a schema that refuses the wrong one. The controller then runs on the chart's
  defaults while the values say otherwise. Each profile lists the keys that look right but are not read.
symptoms:
  - 'OOMKilled'
  - '(?i)leader ?election lost|failed to renew lease'
  - 'probe failed: .*(deadline exceeded|Client.Timeout)'
  - 'slow event handlers blocking the queue'
  - '(failed calling (admission )?webhook|conversion webhook for).*(deadline exceeded|Client.Timeout)'
  - '(failed calling (admission )?webhook|conversion webhook for).*(no endpoints available|connection refused|connection reset|EOF)'
references: [https://github.com/KBVE/kbve/pull/12652]
example:
  values.yaml: |
    settings: {clusterName: prod}
    resources: {requests: {cpu: 1, memory: 1Gi}}
cases:
  - {expect: fail, line: 2, says: controller.resources}
  - {expect: pass, edit: ["resources: {", "controller:\n  resources: {"]}
  - {expect: pass, edit: ["{requests: {cpu: 1, memory: 1Gi}}", "{}"]}
