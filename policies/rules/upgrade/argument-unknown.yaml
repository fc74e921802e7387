title: This version has no such feature gate or flag
severity: error
subject: argument
when: argument.name
warning_when: "!(version)"
at: argument.name
message:
  - {text: "{name} {version} has no feature gate {argument.name}, and exits on it.", when: version && argument.is_gate}
  - {text: "No known release of {name} has the feature gate {argument.name}, and it exits on one that it lacks.", when: "!(version)"}
  - {text: "{name} {version} no longer has the flag {argument.name}, and exits on it.", when: "!(argument.is_gate)"}
cure:
  - {text: "Remove it, or run a release that has it: {argument.versions}.", when: argument.versions}
  - {text: "Remove it here. It belongs to {argument.others}.", when: argument.others}
  - {text: "Remove it.", when: "!(argument.versions) && !(argument.others)"}
  - {text: "{argument.hint}", when: argument.hint}
help: >-
  policies/programs.yaml lists the gates of each release of Flux's controllers, cert-manager and the AWS Load Balancer Controller, and
  the flags that ExternalDNS and Flux have dropped. Where the version floats or is a newer patch than those known, only a gate that
  belongs to another controller of the product is reported, as a warning.
symptoms:
  - 'feature-gate ''\w+'' not supported|unrecognized feature gate|unknown feature: '
  - 'unknown (long )?flag'
  - 'flag provided but not defined'
references: [https://github.com/Smana/cloud-native-ref/pull/1380]
example: |
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: cert-manager}
  spec:
    chart:
      spec: {chart: cert-manager, version: v1.19.0}
    values:
      featureGates: ServerSideApply=true,ListenerSets=true
cases:
  - {expect: fail, line: 8, level: error, says: ">=1.20.0"}
  - {expect: pass, edit: [v1.19.0, v1.20.0]}
  - {expect: fail, says: "Did you mean NameConstraints?", edit: [ListenerSets, NameConstraint]}
  - {expect: pass, edit: [v1.19.0, v9.0.0, ListenerSets, Future]}
