title: A custom resource is in an API version that its CRD does not serve
severity: error
subject: resource
when: "!contains(crd.served, api_version)"
warning_when: crd.in_folder
at: api_version
message: "{name} is written in {api_version}, which its CRD from {crd.source} does not serve. Applying it fails with \"no matches for kind\"."
cure: Migrate it to a served version ({crd.served}) before the CRD is upgraded, or upgrade the CRD first if the resource is the newer.
help: >-
  The CRD is the one in view, or the one that a profiled chart ships at its version. If that is in a crds/ folder which
  nothing upgrades, the cluster may still have an older one, and this is a warning.
symptoms: ['no matches for kind']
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
