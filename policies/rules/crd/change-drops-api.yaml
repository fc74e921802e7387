title: A change of version applies CRDs that drop an API version or a field
severity: note
subject: bump
when: crds.dropped_storage || (crds.dropped && (downgrade || crds.stranded))
error_when: crds.dropped_storage
warning_when: crds.stranded
at: version
message:
  - "The chart {chart} goes from {previous} to {version}, and its CRDs with it."
  - text: They no longer have {crds.dropped_storage}, which is the version that the cluster stores. The API server rejects the update.
    when: crds.dropped_storage
  - {text: "It then prunes or rejects {crds.stranded}.", when: crds.stranded && crds.dropped_storage}
  - {text: "The API server then prunes or rejects {crds.stranded}.", when: crds.stranded && !(crds.dropped_storage)}
  - text: They lose {crds.dropped}. Objects in the cluster that use those lose them, or fail to apply.
    when: "!(crds.stranded) && !(crds.dropped_storage)"
cure:
  - text: >-
      First go to a release whose CRDs have both versions and store the one that {version} has. Rewrite every object, and take the
      other out of the CRD's status.storedVersions.
    when: crds.dropped_storage
  - {text: "Stay at {previous}, or first change the objects that use what goes.", when: "!(crds.dropped_storage)"}
help: >-
  Only with --since, where the old revision stands for the cluster, and only if the release applies its CRDs in both. Dropping the
  stored version is an error. Dropping what a resource in view uses is a warning. Any other downgrade that drops a version or a
  field of spec is a note, so that a rollback is not blocked.
symptoms:
  - 'storedVersions.*(must appear in|missing from) spec.versions'
  - 'unknown field "|field not declared in schema'
references: [https://github.com/aws/karpenter-provider-aws/issues/7734]
example: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: karpenter-crd}
  spec:
    source:
      repoURL: public.ecr.aws/karpenter
      chart: karpenter-crd
      targetRevision: 0.37.0
before: [0.37.0, 1.0.8]
cases:
  - {expect: fail, line: 8, level: error, says: nodepools.karpenter.sh in v1}
  - {expect: pass, edit: [0.37.0, 1.1.0]}
  - {expect: fail, level: error, edit: [0.37.0, 1.1.0], before: [0.37.0, 0.37.1]}
  - {expect: fail, level: note, edit: [0.37.0, 1.7.0], before: [0.37.0, 1.8.0], says: spec.replicas of NodePool}
