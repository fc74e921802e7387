title: A CRD that the controller needs is missing
severity: error
subject: installation
let:
  own: surely(crds.missing)
  absent: surely(crds.foreign_absent)
  late: surely(crds.foreign_late)
when: crds.missing || crds.foreign_absent || crds.foreign_late
warning_when: "(!(own) || crds.presumed) && !(absent)"
at: version
measures: [crds.missing, crds.foreign_absent, crds.foreign_late]
message:
  - {text: "{name} {version} needs {crds.missing}, which {crds.source} lacks. It cannot start its watches, and exits.", when: own && !(crds.presumed)}
  - {text: "{name} {version} comes with {crds.missing}, which {crds.source} lacks. Its roles watch that, and most controllers exit if they cannot.", when: own && crds.presumed}
  - {text: "{name} {version} needs {crds.foreign_absent}, and the CRDs from {crds.foreign_source} come without.", when: absent}
  - text: >-
      {name} {version} looks for {crds.foreign_late} only when it starts. The CRDs that Terraform applies with it come
      without, and the deployer that has the rest comes later on a new cluster.
    when: late
  - {text: "{crds.foreign_effect}", when: (absent || late) && crds.foreign_effect}
  - {text: "It cannot start its watches.", when: absent && !(own) && !(crds.foreign_effect)}
cure:
  - text: >-
      Add what is lacking to those CRDs, from a release and a channel that has it, or turn off the feature that needs it.
      If it is applied from outside this repository, list its API group under crdsManagedElsewhere in .opvitals.yaml.
    when: absent || late
  - {text: "Upgrade the CRDs first, with {crds.upgrade_with}, and then the controller.", when: own && crds.upgrade_with}
  - {text: "Apply the CRDs of {version} first (kubectl apply --server-side), and then upgrade the controller.", when: own && !(crds.upgrade_with)}
help: >-
  helm upgrade does not install a file that is new in crds/. This is judged against an export or a bundle that holds
  other CRDs of the same product; an export without any says nothing about it. It is a warning where only the roles of
  the product's chart say what it needs. The same goes for another project's CRDs that a feature needs, such as Gateway
  API's. One of those that only comes too late for a new cluster is a warning.
symptoms:
  - 'no matches for kind'
  - 'if kind is a CRD, it should be installed before'
  - 'failed to wait for .*caches to sync'
  - 'doesn''t have a resource type'
  - 'customresourcedefinitions\S* "[^"]*" not found'
  - 'the server could not find the requested resource'
cannot_see: Which CRDs the cluster holds. Export them with `kubectl get crd -o yaml > crds.yaml` and pass `--installed crds.yaml`.
references: [https://github.com/aws/eks-charts/issues/629]
example:
  karpenter.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: karpenter}
    spec:
      template:
        spec:
          containers:
            - {name: controller, image: "public.ecr.aws/karpenter/controller:1.8.0"}
  crds.yaml: |
    - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: nodepools.karpenter.sh}}
    - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: nodeclaims.karpenter.sh}}
cases:
  - {expect: fail, line: 8, says: needs ec2nodeclasses.karpenter.k8s.aws}
  - {expect: pass, edit: ["nodeclaims.karpenter.sh}}", "nodeclaims.karpenter.sh}}\n- {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: ec2nodeclasses.karpenter.k8s.aws}}"]}
