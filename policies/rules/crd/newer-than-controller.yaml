title: The CRDs are newer than the controller
severity: note
subject: installation
when: crds.newer && !(crds.own)
superseded_by: [crd/older-than-controller, crd/version-not-served, crd/mixed-releases]
at: version
message: "{name} {version} meets the newer CRDs of {crds.release} from {crds.source}. The API server accepts fields that this controller ignores."
cure: This is the right order for an upgrade. Upgrade the controller next.
help: CRDs go first in an upgrade, so this is only a note. If they stop serving a version that the controller needs, crd/version-not-served reports it.
example: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: karpenter-crd}
  spec:
    source:
      repoURL: public.ecr.aws/karpenter
      chart: karpenter-crd
      targetRevision: 1.8.0
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: karpenter}
  spec:
    source:
      repoURL: public.ecr.aws/karpenter
      chart: karpenter
      targetRevision: 1.7.0
      helm: {skipCrds: true}
cases:
  - {expect: fail, line: 17, level: note}
  - {expect: pass, edit: [1.7.0, 1.8.0]}
