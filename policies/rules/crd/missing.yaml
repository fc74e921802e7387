title: A CRD that the controller needs is missing
severity: error
subject: installation
when: crds.missing
warning_when: crds.presumed
at: version
measures: [crds.missing]
message:
  - {text: "{name} {version} needs {crds.missing}, which {crds.source} lacks. It cannot start its watches, and exits.", when: "!(crds.presumed)"}
  - {text: "{name} {version} comes with {crds.missing}, which {crds.source} lacks. Its roles watch that, and most controllers exit if they cannot.", when: crds.presumed}
cure:
  - {text: "Upgrade the CRDs first, with {crds.upgrade_with}, and then the controller.", when: crds.upgrade_with}
  - {text: "Apply the CRDs of {version} first (kubectl apply --server-side), and then upgrade the controller.", when: "!(crds.upgrade_with)"}
help: >-
  helm upgrade does not install a file that is new in crds/. This is judged against an export or a bundle that holds
  other CRDs of the same product; an export without any says nothing about it. It is a warning where only the roles of
  the product's chart say what it needs.
symptoms: ['no matches for kind', 'if kind is a CRD, it should be installed before', 'failed to wait for .*caches to sync',
           "doesn't have a resource type", 'customresourcedefinitions\S* "[^"]*" not found']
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
