title: The deployer does not upgrade the chart's CRDs
severity: warning
subject: installation
when: crds.in_folder && crds.installs && !(crds.upgrades) && !(crds.elsewhere) && (deployer == 'Flux' || !(crds.exported))
note_when: deployer != 'Flux'
at: [crds.policy, version]
message: >-
  The chart {chart} ships its CRDs in crds/, which {deployer} installs once and does not update. After an upgrade, {name}
  runs against the CRDs of the first install.
cure:
  - Compare them with `kubectl get crd -o yaml > crds.yaml` and `--installed crds.yaml`.
  - {text: "Upgrade them before the controller, with {crds.upgrade_with}.", when: crds.upgrade_with}
  - {text: "Apply them before each upgrade (helm show crds CHART | kubectl apply --server-side -f -).", when: "!(crds.upgrade_with)"}
fix: {crds.policy: "deployer == 'Flux' && 'CreateReplace' || `null`"}
help: >-
  helm upgrade leaves crds/ alone, and so does Flux unless spec.upgrade.crds is CreateReplace. Argo CD applies them on
  every sync. For plain Helm this is a note, since you may upgrade them by hand; an export or a CRD chart in view replaces
  it with a verdict. A second release in the cluster ends it, if that upgrades the CRDs and is not older.
symptoms:
  - '\w\.[\w-]+\.[\w.-]+ "[^"]*" is invalid: '
  - 'request to convert CR from an invalid group/version'
  - 'no matches for kind|unknown field "|field not declared in schema'
  - 'the server could not find the requested resource'
  - 'customresourcedefinitions\S* "[^"]*" not found'
cannot_see: Which CRDs the cluster holds. Export them with `kubectl get crd -o yaml > crds.yaml` and pass `--installed crds.yaml`.
references: [https://github.com/prometheus-community/helm-charts/issues/4001, https://github.com/aws/karpenter-provider-aws/issues/7471]
example: |
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: karpenter}
  spec:
    chart:
      spec: {chart: karpenter, version: 1.8.0}
    upgrade:
      remediation: {retries: 2}
cases:
  - {expect: fail, line: 7, level: warning, says: spec.upgrade.crds to CreateReplace}
  - {expect: pass, edit: ["upgrade:", "upgrade:\n    crds: CreateReplace"]}
  - {expect: undecided, edit: ["upgrade:", "upgrade:\n    crds: ${POLICY}"]}
