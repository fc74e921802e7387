title: A CRD does not serve the API version that the controller needs
severity: error
subject: installation
let:
  own: crds.unserved && !surely(crds.older)
  effect: surely(crds.foreign) && crds.foreign_effect
when: crds.foreign || own
warning_when: crds.presumed && !(crds.foreign)
at: version
measures: [crds.unserved, crds.foreign]
message:
  - {text: "{name} {version} needs {crds.unserved}, which the CRD from {crds.source} does not serve.", when: own}
  - {text: "{name} {version} uses {crds.foreign}, which the CRD from {crds.foreign_source} does not serve.", when: crds.foreign}
  - {text: "{crds.foreign_effect}", when: effect}
  - {text: "It cannot watch those objects, and most controllers then exit at start.", when: "!(effect)"}
cure: >-
  Use a release of the CRDs that serves that version. If yours is too old, upgrade it first. If it is too new, go back
  until the controller is at a release that no longer needs the version.
help: >-
  A version that is not served answers 404. This covers a product's own CRDs, and those of other projects that it works
  with, such as Gateway API's and the volume snapshot CRDs.
symptoms: ['no matches for kind', 'the server could not find the requested resource', 'does not have version "']
cannot_see: Which CRDs the cluster holds. Export them with `kubectl get crd -o yaml > crds.yaml` and pass `--installed crds.yaml`.
references: [https://github.com/hcloud-k8s/terraform-hcloud-kubernetes/pull/347]
example: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: karpenter-crd}
  spec:
    source:
      repoURL: public.ecr.aws/karpenter
      chart: karpenter-crd
      targetRevision: 1.1.0
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: karpenter}
  spec:
    source:
      repoURL: public.ecr.aws/karpenter
      chart: karpenter
      targetRevision: 0.37.0
      helm: {skipCrds: true}
cases:
  - {expect: fail, line: 17, says: in v1beta1}
  - {expect: pass, edit: [1.1.0, 1.0.8]}
