title: The roles lack a permission that this version needs
severity: note
subject: image
when: roles.needed_since || previous
warning_when: roles.watched
error_when: roles.needed_since
at: roles.lack
message:
  - text: "Since {roles.needed_since} {name} needs {roles.lack}, which its roles do not grant. Its cache never fills, so it exits or does nothing."
    when: roles.needed_since
  - text: "{name} goes from {previous} to {version} with the same roles, while upstream's gained {roles.lack}."
    when: previous
cure: "Add a rule for {roles.lack} to its role."
help: >-
  Roles that were written by hand do not move with the image. It is an error where the program's source shows that it cannot start
  without the permission. With --since, any other permission that the product's chart gained between the two images counts too: as a
  warning if it is to watch a built-in resource or one of the product's own, and otherwise as a note. All of the account's roles must be in view.
symptoms:
  - 'is forbidden: User "[^"]*" cannot (list|watch) resource'
  - 'failed to sync \*v1\.\w+'
  - 'failed to wait for .*caches to sync'
references: [https://github.com/rwlove/home-ops/pull/12186]
example: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: external-dns}
  spec:
    template:
      spec:
        serviceAccountName: external-dns
        containers:
          - name: external-dns
            image: registry.k8s.io/external-dns/external-dns:v0.18.0
            args: [--source=service]
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: dns}
  rules:
    - {apiGroups: [""], resources: [services, endpoints, pods, nodes], verbs: [list, watch]}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: dns}
  roleRef: {kind: ClusterRole, name: dns}
  subjects: [{kind: ServiceAccount, name: external-dns}]
cases:
  - {expect: fail, line: 16, level: error, says: list/watch on endpointslices.discovery.k8s.io}
  - expect: pass
    edit: ["rules:", "rules:\n  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}"]
  - {expect: pass, edit: [v0.18.0, v0.17.0]}
  - {expect: pass, edit: [source=service, source=ingress]}
  - {expect: pass, edit: ["ClusterRole, name: dns", "ClusterRole, name: elsewhere"]}
