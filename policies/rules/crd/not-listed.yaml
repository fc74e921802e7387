title: An operator's kustomization leaves out one of its CRDs
severity: warning
subject: unlisted
when: role && group_listed
at: name
message: >-
  {kustomization} lists other CRDs of its API group, but not {name}, so kustomize does not install it. The role {role} lets the
  operator watch that kind, and most controllers exit if they cannot.
cure: Add {entry} to the resources of {kustomization}, and generate again what is built from it.
help: >-
  controller-gen writes a file to config/crd/bases for each kind, but the list in the kustomization is kept by hand or by
  `kubebuilder create api`. Tests that load the whole folder pass without it. The rule is quiet if any kustomization under
  config/ includes the CRD, if the list has it in a comment, or if no role of the project that is bound to an account names the kind.
symptoms: ['no matches for kind', 'if kind is a CRD, it should be installed before', 'failed to wait for .*caches to sync']
references: [https://github.com/grafana/grafana-operator/pull/1875, https://github.com/projectbeskar/virtrigaud/issues/240]
example:
  config/crd/kustomization.yaml: |
    resources: [bases/backups.yaml]
  config/crd/bases/backups.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: backups.example.com}
    spec: {group: example.com, names: {kind: Backup, plural: backups}}
  config/crd/bases/restores.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: restores.example.com}
    spec: {group: example.com, names: {kind: Restore, plural: restores}}
  config/rbac/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: manager-role}
    rules:
      - {apiGroups: [example.com], resources: [backups, restores], verbs: [get, list, watch]}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata: {name: manager}
    roleRef: {kind: ClusterRole, name: manager-role}
    subjects: [{kind: ServiceAccount, name: manager, namespace: system}]
cases:
  - {expect: fail, line: 3, says: Add bases/restores.yaml}
  - {expect: pass, edit: ["[bases/backups.yaml]", "[bases/backups.yaml, bases/restores.yaml]"]}
  - {expect: pass, edit: ["[bases/backups.yaml]", "[bases/backups.yaml]\n# - bases/restores.yaml"]}
  - {expect: pass, edit: ["[backups, restores]", "[backups]"]}
