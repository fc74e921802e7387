title: The chart's schema refuses a key in the values
severity: error
subject: retired
when: keys.refused
at: keys
message:
  - "The schema of the chart {chart} {version} refuses {keys}, so Helm will not install or upgrade the release."
cure:
  - {text: "Set {keys.successors} instead.", when: keys.successors}
  - {text: "The chart dropped this in {keys.since}. Remove it, and look for its new key in the values.yaml of {version}.", when: "keys.since && !(keys.successors)"}
  - {text: "Remove it, or move it to where this version's values.yaml has it.", when: "!(keys.since)"}
  - {text: "{keys.hint}", when: keys.hint}
help: >-
  A chart's values.schema.json may close a block, and Helm then refuses any key in it that the schema does not list: a misspelt
  one, one that this version has dropped, and one that it does not have yet. The release must pin a known version of the chart, and
  its deployer must not skip the schema. Types, patterns and the schemas of subcharts are not checked.
symptoms: ["values don't meet the specifications of the schema"]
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
cases:
  - {expect: fail, line: 11, level: error, says: prometheus.servicemonitor.path}
  - {expect: pass, edit: ["        path: /metrics\n", ""]}
  - {expect: fail, says: "Did you mean interval?", edit: ["path: /metrics", "intervall: 30s"]}
  - {expect: pass, edit: [v1.21.0, v1.20.1]}
  - {expect: pass, edit: [v1.21.0, v9.0.0]}
  - {expect: pass, edit: ["  values:", "  upgrade: {disableSchemaValidation: true}\n  values:"]}
