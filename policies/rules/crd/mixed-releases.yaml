title: One product's CRDs are from different releases
severity: warning
subject: installation
when: crds.mixed_oldest
superseded_by: [crd/older-than-controller, crd/image-tag-skew]
at: crds.mixed_oldest
message: "The CRDs of {name} are from different releases: {crds.mixed_oldest}, and {crds.mixed_newest}. No controller was tested with that mix."
cure: Take them all from one release, and then bring the controller to that release.
help: This happens when CRD files are copied or listed one by one and an upgrade misses some. CRDs that did not change between the releases do not count.
symptoms:
  - '\w\.[\w-]+\.[\w.-]+ "[^"]*" is invalid: '
  - 'request to convert CR from an invalid group/version'
  - 'no matches for kind|unknown field "|field not declared in schema'
example:
  kustomization.yaml: |
    resources:
      - https://raw.githubusercontent.com/aws/karpenter-provider-aws/v1.8.0/pkg/apis/crds/karpenter.sh_nodepools.yaml
      - https://raw.githubusercontent.com/aws/karpenter-provider-aws/v1.3.0/pkg/apis/crds/karpenter.sh_nodeclaims.yaml
cases:
  - {expect: fail, line: 3}
  - {expect: pass, edit: [v1.3.0, v1.8.0]}
