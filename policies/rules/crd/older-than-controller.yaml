title: The CRDs are older than the controller
severity: warning
subject: installation
when: crds.older && !(crds.own)
error_when: crds.effect || (crds.unserved && !(crds.presumed))
at:
  - {fact: crds.source, when: "deployer == 'Terraform' && starts_with(crds.source, 'the chart ')"}
  - version
measures: [crds.release]
message:
  - "{name} {version} meets the CRDs of {crds.release} from {crds.source}."
  - {text: "{crds.effect}", when: crds.effect}
  - {text: "They do not serve {crds.unserved}, so it cannot start.", when: crds.unserved && !(crds.effect) && !(crds.presumed)}
  - {text: "They do not serve {crds.unserved}, which it watches and stores.", when: crds.unserved && crds.presumed}
  - text: "The API server prunes or rejects what is new in {crds.older}."
    when: "!(crds.effect) && !(crds.unserved)"
cure:
  - {text: "Upgrade the CRDs first, with {crds.upgrade_with}, and then the controller.", when: crds.upgrade_with}
  - {text: "Apply the CRDs of {version} first (kubectl apply --server-side), and then upgrade the controller.", when: "!(crds.upgrade_with)"}
help: >-
  The controller starts, and then cannot create its objects or silently loses fields. A CRD's release is read from its
  version label, its chart or its address, or else from a fingerprint of its schema with its CEL rules. It is an error for
  a known break or an API version that a profile says is needed, and a warning when schemas differ across a minor release.
  Equal schemas are quiet. For an operator that is not known, the version labels of the CRD and the workload are compared.
symptoms:
  - '\w\.[\w-]+\.[\w.-]+ "[^"]*" is invalid: '
  - 'request to convert CR from an invalid group/version'
  - 'no matches for kind|unknown field "|field not declared in schema'
  - 'the server could not find the requested resource'
cannot_see: Which CRDs the cluster holds. Export them with `kubectl get crd -o yaml > crds.yaml` and pass `--installed crds.yaml`.
references: [https://github.com/aws/karpenter-provider-aws/issues/7471]
example: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: karpenter-crd}
  spec:
    source:
      repoURL: public.ecr.aws/karpenter
      chart: karpenter-crd
      targetRevision: 1.0.8
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: karpenter}
  spec:
    source:
      repoURL: public.ecr.aws/karpenter
      chart: karpenter
      targetRevision: 1.1.0
      helm: {skipCrds: true}
cases:
  - {expect: fail, line: 17, level: error, says: No node can be created}
  - {expect: pass, edit: [1.0.8, 1.1.0]}
  - {expect: fail, level: warning, edit: [1.0.8, 1.0.9]}
  - {expect: pass, edit: [1.1.0, 1.2.0, 1.0.8, 1.1.1]}
  - {expect: undecided, edit: [1.0.8, "${CRDS}"]}
