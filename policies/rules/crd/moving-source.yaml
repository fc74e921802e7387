title: The CRDs follow a branch while the controller is pinned
severity: warning
subject: installation
when: crds.moving
at: crds.moving
message: The CRDs of {name} are taken from {crds.moving}, while the controller is pinned to {version}. They change under it, and can drop a version that it needs.
cure: Pin the CRDs to the tag of {version}, and move the two together, CRDs first.
help: What a branch holds changes without a commit in your repository, and is often ahead of every release.
symptoms:
  - '\w\.[\w-]+\.[\w.-]+ "[^"]*" is invalid: '
  - 'request to convert CR from an invalid group/version'
  - 'no matches for kind|unknown field "|field not declared in schema'
example:
  kustomization.yaml: |
    resources:
      - https://github.com/aws/karpenter-provider-aws/pkg/apis/crds?ref=main
      - karpenter.yaml
  karpenter.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: karpenter}
    spec:
      template:
        spec:
          containers:
            - {name: controller, image: "public.ecr.aws/karpenter/controller:1.8.0"}
cases:
  - {expect: fail, line: 2}
  - {expect: pass, edit: [ref=main, ref=v1.8.0]}
