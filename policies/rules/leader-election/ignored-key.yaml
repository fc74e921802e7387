title: An election or replica setting is under a key that the chart ignores
severity: warning
subject: setting
when: setting.family == 'leader-election' && setting.key
at: setting.key
message: The chart {chart} does not read {setting.key}, so this setting has no effect.
cure:
  - {text: "Move it to {setting.right_key}.", when: setting.right_key}
  - {text: Remove it. This chart has no value for it., when: "!(setting.right_key)"}
help: >-
  Helm accepts any key, and few charts have a schema that refuses the wrong one. The controller then runs on the chart's
  defaults while the values say otherwise. Each profile lists the keys that look right but are not read.
symptoms:
  - '(?i)leader ?election lost|failed to renew lease'
example:
  values.yaml: |
    settings: {clusterName: prod}
    replicaCount: 3
cases:
  - {expect: fail, line: 2, says: Move it to replicas}
  - {expect: pass, edit: [replicaCount, replicas]}
