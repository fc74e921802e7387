title: The schema of the chart's new version refuses a key in the values
severity: error
subject: retired
when: keys.refused
at: keys
message: >-
  The chart {chart} goes from {previous} to {version}, and since {keys.since} its schema refuses {keys}. Helm will not upgrade the release.
cure:
  - {text: "Set {keys.successors} instead.", when: keys.successors}
  - {text: "Remove what is refused. The chart's notes on {keys.since} say whether another key took its place.", when: "!(keys.successors)"}
help: >-
  Only with --since. A key counts if it left the chart's values.yaml, and Helm accepted it in the release before and refused it in
  that one. The schema may refuse others too.
example: |
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: cert-manager}
  spec:
    chart:
      spec: {chart: cert-manager, version: v1.21.0}
    values:
      prometheus:
        servicemonitor:
          enabled: true
          path: /metrics
before: [v1.21.0, v1.20.0]
cases:
  - {expect: fail, line: 11, level: error, says: prometheus.servicemonitor.path}
  - {expect: pass, edit: ["        path: /metrics\n", ""]}
  - {expect: pass, edit: [v1.21.0, v1.20.1]}
  - {expect: pass, edit: [v1.21.0, v9.0.0]}
