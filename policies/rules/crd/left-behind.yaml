title: A bump brings CRDs that nothing will apply
severity: note
subject: bump
let:
  by_hand: crds.in_folder && deployer != 'Argo CD' && deployer != 'kustomize' && !(deployer == 'Flux' && crds.installs)
when: (crds.older || crds.absent || crds.needed || crds.moved || crds.effect) && crds.left
error_when: crds.effect || crds.needed
warning_when: crds.moved || crds.stranded
at: version
message:
  - "The chart {chart} goes from {previous} to {version}, but"
  - {text: "{deployer} does not update the CRDs in its crds/ folder,", when: crds.installs}
  - {text: "this release does not install its CRDs ({crds.switch}),", when: "!(crds.installs)"}
  - and nothing else in view applies them. The cluster keeps those of {previous} at best.
  - {text: "{crds.effect}", when: crds.effect}
  - {text: "{name} now needs {crds.needed}, and cannot start without.", when: crds.needed}
  - {text: "They do not serve {crds.moved}, which {name} watches and which is now the stored version.", when: crds.moved}
  - {text: "The API server prunes or rejects {crds.stranded}.", when: crds.stranded}
  - {text: "It will lack {crds.absent}.", when: crds.absent && !(crds.needed)}
  - text: "What is new in {crds.older} cannot be used."
    when: crds.older && !(crds.effect) && !(crds.needed) && !(crds.moved) && !(crds.stranded)
cure:
  - {text: "Set spec.upgrade.crds to CreateReplace.", when: deployer == 'Flux' && crds.in_folder && crds.installs}
  - {text: "Change {crds.switch} so that this release installs them.", when: "!(crds.installs) && (!(crds.in_folder) || deployer == 'Argo CD' || deployer == 'kustomize')"}
  - {text: "Upgrade them first, with {crds.upgrade_with}.", when: by_hand && crds.upgrade_with}
  - text: "Apply them first: helm show crds CHART --version {version} | kubectl apply --server-side --force-conflicts -f -."
    when: by_hand && !(crds.upgrade_with)
  - If they are applied from outside this repository, list {product} under crdsManagedElsewhere in .opvitals.yaml.
help: >-
  Only with --since, where the old revision stands for the cluster. It is an error for a known break, or for a CRD or API
  version that the profile says the new controller needs. It is a warning if a resource in view uses what the old CRDs lack,
  or if a watched kind is now stored in a version that they do not serve. CRDs that merely differ are a note.
symptoms:
  - 'no matches for kind'
  - 'unknown field "|field not declared in schema'
references: [https://github.com/aws/karpenter-provider-aws/issues/7471]
example: |
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: karpenter}
  spec:
    chart:
      spec: {chart: karpenter, version: 1.1.0}
    upgrade:
      remediation: {retries: 2}
before: [1.1.0, 1.0.8]
cases:
  - {expect: fail, line: 6, level: error, says: No node can be created}
  - {expect: pass, edit: ["upgrade:", "upgrade:\n    crds: CreateReplace"]}
  - {expect: fail, level: error, before: [1.1.0, 0.37.0], says: in v1}
  - {expect: fail, level: note, edit: [1.1.0, 1.8.0], before: [1.1.0, 1.6.0]}
  - {expect: pass, edit: [1.1.0, 1.1.2], before: [1.1.0, 1.1.1]}
  - {expect: pass, edit: [1.1.0, 9.0.0]}
  - {expect: undecided, edit: ["upgrade:", "upgrade:\n    crds: ${POLICY}"]}
