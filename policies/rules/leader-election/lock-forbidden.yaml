title: The ServiceAccount may not hold the election lock
severity: error
subject: controller
let:
  why: lock.obstacle
  is_misbound: why == 'subject' || why == 'overlay' || why == 'role'
  is_elsewhere: why == 'namespace' && lock.namespace && lock.allowed
  can_move: why == 'namespace' && lock.namespace_setting && lock.allowed
  needs_a_role: why == 'namespace' || why == 'chart'
when: election.denied_verbs && election.enabled
at: election.denied_verbs
message:
  - {text: "{name} keeps its Lease in {lock.namespace:origin}, but is granted one only in {lock.allowed}", when: is_elsewhere}
  - {text: "The roles of {name} do not let it {election.denied_verbs} its Lease", when: "!is_misbound && !is_elsewhere"}
  - {text: "{lock.name}", when: "(why == 'name' || why == 'chart' || why == 'key') && lock.name"}
  - {text: "in {lock.namespace:origin}", when: "(needs_a_role || why == 'key') && lock.namespace && !is_elsewhere"}
  - {text: ", only {lock.allowed}", when: (why == 'name' || why == 'chart') && lock.allowed}
  - {text: ", since a rule with resourceNames never allows create", when: why == 'create'}
  - {text: "The binding that would let {name} hold its Lease is not for the ServiceAccount that it runs as", when: why == 'subject'}
  - text: kustomize moves the ServiceAccount of {name} to another namespace, but the binding for its Lease still names this one
    when: why == 'overlay'
  - {text: "The Role that would let {name} hold its Lease is not in the namespace of its RoleBinding", when: why == 'role'}
  - text: . It starts, never becomes the leader, and reconciles nothing.
cure:
  - {text: "Grant get, create and update on leases in the API group coordination.k8s.io.", when: why == 'verbs'}
  - {text: "Grant create on leases in a rule of its own, without resourceNames.", when: why == 'create'}
  - {text: "Set this to {lock.allowed}.", when: (why == 'subject' || why == 'role') && lock.allowed}
  - {text: "Remove this line, and kustomize fills in the namespace of each overlay.", when: why == 'overlay'}
  - {text: "Add {lock.name} to resourceNames.", when: why == 'name'}
  - {text: "Set {lock.allowed} in place of this, as the chart's role follows that key.", when: why == 'key'}
  - {text: "Set {lock.namespace_setting} to {lock.allowed}. Or add", when: can_move}
  - {text: Add, when: needs_a_role && !can_move}
  - {text: a Role and a RoleBinding, when: needs_a_role}
  - {text: "in {lock.namespace}", when: needs_a_role && lock.namespace}
  - {text: "that let its ServiceAccount get, create and update leases in the API group coordination.k8s.io.", when: needs_a_role}
help: >-
  The lock's name and namespace, as written or by default, are compared with resourceNames and with the namespace of each
  RoleBinding. For a learned chart, the roles that it would render count together with those in your files. Judged only
  when the ServiceAccount, its bindings and their roles are all in view, and a profile, a setting or a role suggests that
  the binary elects a leader. A ConfigMap or Endpoints lock is accepted unless
  the binary is known to use a Lease or a role names leases. A kustomization's `namespace` moves every Role and RoleBinding,
  but no flag, so the lock can stay behind.
symptoms:
  - 'leases.coordination.k8s.io.* is forbidden'
  - 'cannot (get|create|update|patch) resource "leases"'
  - '(?i)(resource lock|leader election record).*is forbidden'
  - line: '(?i)attempting to acquire leader lease|lock is held by|not the leader\. waiting'
    unless: '(?i)successfully acquired lease|became (the )?leader'
cannot_see: Roles that are bound to the ServiceAccount outside these files.
references: [https://github.com/kubeflow/mpi-operator/issues/508, https://github.com/devantler-tech/platform/pull/2305]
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
  - {expect: fail, says: never allows create, edit: ["[get]", "[get, create, update], resourceNames: [backups]"]}
  - expect: fail
    says: Add restores to resourceNames
    edit: ["[get]}", "[create]}\n  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, update], resourceNames: [backups]}",
           "[--leader-elect]", "[--leader-elect, --leader-election-id=restores]"]
  - expect: fail
    says: Set --leader-election-namespace to backups
    edit: ["[get]", "[get, create, update]", "{name: election}\nroleRef", "{name: election, namespace: backups}\nroleRef",
           "[--leader-elect]", "[--leader-elect, --leader-election-namespace=kube-system]"]
