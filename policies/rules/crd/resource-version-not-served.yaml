title: A custom resource is in an API version that its CRD does not serve
severity: error
subject: resource
when: "!contains(crd.served, api_version)"
warning_when: crd.in_folder
at: api_version
message:
  - {text: '{name} is written in {api_version}, which its CRD from {crd.source} does not serve. Applying it fails with "no matches for kind".', when: crd.served}
  - {text: "{name} is of a kind that {crd.source} does not serve. It fails to apply, or if an old CRD was left behind, nothing acts on it.", when: "!(crd.served)"}
cure:
  - {text: "Migrate it to a served version ({crd.served}) before the CRD is upgraded, or upgrade the CRD first if the resource is the newer.", when: crd.served}
  - {text: "Migrate it to the kind that replaced it, or move to a release that has this one.", when: "!(crd.served)"}
help: >-
  The CRD is the one in view, or the one that a profiled chart ships at its version. If that is in a crds/ folder which
  nothing upgrades, the cluster may still have an older one, and this is a warning.
symptoms:
  - 'no matches for kind'
  - 'could not find version \S+ of \S+ for requested resource'
cannot_see: Which CRDs the cluster holds. Export them with `kubectl get crd -o yaml > crds.yaml` and pass `--installed crds.yaml`.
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
  apiVersion: karpenter.sh/v1beta1
  kind: NodePool
  metadata: {name: default}
cases:
  - {expect: fail, line: 10, level: error}
  - {expect: pass, edit: [karpenter.sh/v1beta1, karpenter.sh/v1]}
  - {expect: pass, edit: [1.1.0, 1.0.8]}
  - {expect: fail, level: warning, says: of a kind, edit: [v1beta1, v1alpha5, NodePool, Provisioner]}
