title: Two installations share one election lock
severity: warning
subject: lock
when: lock.rivals
at: lock.name
measures: [lock.rivals]
message:
  - text: "{name} takes the lock {lock.name:origin}"
  - {text: "in {lock.namespace}", when: lock.namespace}
  - text: ", which is also the lock of {lock.rivals}. Only one of them leads at a time, and what only a leader does is left undone in the other."
cure:
  - {text: "Give each its own value of {lock.name_setting}. If you wrote its role, let that allow the new name.", when: lock.name_setting}
  - text: Give each its own value of {lock.namespace_setting}, or remove one.
    when: "!(lock.name_setting) && lock.namespace_setting"
  - text: This version has no setting for its lock, so install them in different namespaces, or remove one.
    when: "!(lock.name_setting) && !(lock.namespace_setting)"
help: >-
  Installations are different if their release or workload has another name or namespace. They are in one cluster if one
  Flux cluster, Argo CD destination, kustomization, helmfile, Terraform root, script or file deploys both, or if they lie side by
  side in a folder and no name tells of different environments. Workloads that run the very same command are standbys,
  and pass. Values files by themselves show no release name, namespace or cluster, and are not compared.
symptoms:
  - line: '(?i)attempting to acquire leader lease|lock is held by|not the leader\. waiting'
    unless: '(?i)successfully acquired lease|became (the )?leader'
cannot_see: >-
  Who holds the lease; `kubectl get lease -A` shows that. A standby replica is meant to wait for it. The holder may also be
  an installation that is deployed from another repository or by hand.
references: [https://github.com/kubernetes/ingress-nginx/issues/8144]
example: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backup-operator, namespace: storage}
  spec:
    template:
      spec:
        containers:
          - name: manager
            image: registry.example.com/backup-operator:1.4.0
            args: [--leader-elect, --leader-election-id=backups]
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: restore-operator, namespace: storage}
  spec:
    template:
      spec:
        containers:
          - name: manager
            image: registry.example.com/restore-operator:2.0.1
            args: [--leader-election-id=backups, --leader-elect]
cases:
  - {expect: fail, line: 10, says: also the lock of the Deployment restore-operator}
  - {expect: pass, edit: ["[--leader-election-id=backups", "[--leader-election-id=restores"]}
  - {expect: pass, edit: ["restore-operator, namespace: storage", "restore-operator, namespace: archive"]}
