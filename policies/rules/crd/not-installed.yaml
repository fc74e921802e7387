title: CRD installation is off and nothing in view installs them
severity: warning
subject: installation
when: crds.installs == `false` && !(crds.elsewhere) && !(crds.exported)
note_when: origin(crds.installs) != 'written'
at: crds.installs
message:
  - {text: "{crds.switch} keeps this release from installing the CRDs of {name}", when: origin(crds.installs) == 'written'}
  - {text: "By default ({crds.switch}) this release does not install the CRDs of {name}", when: origin(crds.installs) != 'written'}
  - ", and nothing else in view does. The controller finds none, or those of an older release."
cure:
  - Let the chart install them
  - {text: ", or install them with {crds.upgrade_with}", when: crds.upgrade_with}
  - ". If another repository manages them, list {product} under crdsManagedElsewhere in .opvitals.yaml."
help: >-
  A warning when you switched the CRDs off, and a note when that is the default. A CRD chart, a bundle, a remote address or
  an export in view ends it. When you scan a single file, pass --context so that they are in view.
symptoms:
  - '\w\.[\w-]+\.[\w.-]+ "[^"]*" is invalid: '
  - 'request to convert CR from an invalid group/version'
  - 'no matches for kind|unknown field "|field not declared in schema'
  - 'the server could not find the requested resource'
  - 'could not find \S+ for requested resource'
  - 'customresourcedefinitions\S* "[^"]*" not found'
cannot_see: Which CRDs the cluster holds. Export them with `kubectl get crd -o yaml > crds.yaml` and pass `--installed crds.yaml`.
references: [https://github.com/aws/karpenter-provider-aws/issues/7471]
example: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: karpenter}
  spec:
    source:
      repoURL: public.ecr.aws/karpenter
      chart: karpenter
      targetRevision: 1.1.0
      helm:
        skipCrds: true
cases:
  - {expect: fail, line: 10, level: warning}
  - {expect: pass, edit: ["skipCrds: true", "skipCrds: false"]}
  - {expect: undecided, edit: ["skipCrds: true", "skipCrds: ${SKIP}"]}
