title: The CRD drops a version that the cluster still lists as stored
severity: error
subject: crd
when: dropped_versions
warning_when: in_folder
at: name
measures: [dropped_versions]
message: "{name} from {source} no longer has {dropped_versions}, which {installed.source} lists in status.storedVersions. The API server rejects the update."
cure:
  - {text: "The cluster still writes that version, so first upgrade to a release whose CRD has both and stores the new one.", when: drops_storage}
  - Rewrite every object so that it is stored in the new version (kubectl get {name} -A -o yaml | kubectl replace -f -).
  - Then take {dropped_versions} out of status.storedVersions (kubectl edit crd {name} --subresource=status), and apply this CRD.
help: >-
  The API server keeps a list of every version that objects were ever stored in, and refuses a CRD without one of them,
  even when no object is left. For a CRD in a chart's crds/ folder it is a warning, since the update fails only when you apply it.
symptoms: ['storedVersions.*(must appear in|missing from) spec.versions']
references: [https://github.com/aws/karpenter-provider-aws/issues/7734]
example:
  crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: backups.example.com
    spec:
      group: example.com
      names: {kind: Backup, plural: backups}
      versions:
        - {name: v1, served: true, storage: true}
  cluster-crds.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: backups.example.com
    spec:
      group: example.com
      names: {kind: Backup, plural: backups}
      versions:
        - {name: v1, served: true, storage: true}
        - {name: v1beta1, served: true, storage: false}
    status:
      storedVersions: [v1beta1, v1]
cases:
  - {expect: fail, line: 4, level: error}
  - {expect: pass, edit: ["[v1beta1, v1]", "[v1]"]}
  - {expect: fail, says: first upgrade to a release, edit: ["storage: false", "storage: true"]}
