title: The ServiceAccount may not hold the election lock
severity: error
subject: controller
when: election.denied_verbs && election.enabled
at: election.denied_verbs
message: The roles of {name} do not let it {election.denied_verbs} its Lease. It starts, never becomes the leader, and reconciles nothing.
cure: Grant get, create and update on leases in the API group coordination.k8s.io.
help: >-
  Judged only when the ServiceAccount, its bindings and their roles are all in view. Aggregated roles are followed and
  resourceNames are allowed. A ConfigMap or Endpoints lock is accepted unless the binary is known to use a Lease.
symptoms: ['leases.coordination.k8s.io.* is forbidden', '(?i)(resource lock|leader election record).*is forbidden']
cannot_see: Roles that are bound to the ServiceAccount outside these files.
references: [https://github.com/kubeflow/mpi-operator/issues/508]
example: |
  apiVersion: v1
  kind: ServiceAccount
  metadata: {name: backup-operator}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: election}
  rules:
    - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get]}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: election}
  roleRef: {kind: Role, name: election}
  subjects: [{kind: ServiceAccount, name: backup-operator}]
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backup-operator}
  spec:
    template:
      spec:
        serviceAccountName: backup-operator
        containers:
          - name: manager
            image: registry.example.com/backup-operator:1.4.0
            args: [--leader-elect]
cases:
  - {expect: fail, line: 9, says: create and update its Lease}
  - {expect: pass, edit: ["[get]", "[get, create, update]"]}
  - {expect: pass, edit: ["[get]", "['*']", coordination.k8s.io, "''", leases, configmaps]}
  - {expect: undecided, edit: ["kind: Role, name: election", "kind: Role, name: other"]}
