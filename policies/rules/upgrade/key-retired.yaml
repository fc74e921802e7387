title: A key in the values does nothing in this version of the chart
severity: note
subject: retired
when: "!(keys.refused)"
warning_when: keys.lost
at: keys
measures: [keys.lost]
message:
  - "The chart {chart} has ignored {keys} since its version {keys.since}."
  - {text: "{name} loses what you set for {keys.lost}.", when: keys.lost}
cure:
  - {text: "Set {keys.successors} instead.", when: keys.successors}
  - {text: "If you still want the setting, look for its new key in the values.yaml of {chart} {version}. Otherwise remove it.", when: "!(keys.successors)"}
help: >-
  A key counts if it changed the render of an earlier release, and no longer does in the pinned one. It is a warning if it set
  a controller's resources, probes or election, and these now have other values. Any other is a note.
example: |
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: spark-operator}
  spec:
    chart:
      spec: {chart: spark-operator, version: 2.0.0}
    values:
      resources:
        requests: {cpu: 200m, memory: 300Mi}
cases:
  - {expect: fail, line: 8, level: warning, says: controller.resources.requests.cpu}
  - {expect: pass, edit: ["resources:\n      requests", "controller:\n      resources:\n        requests"]}
  - {expect: fail, level: note, edit: ["values:", "values:\n    controller: {resources: {requests: {cpu: 200m, memory: 300Mi}}}"]}
