title: The pods have other resources than the files give them
severity: note
subject: controller
basis: observed
when: observed.differs
warning_when: observed.unread
at: observed.differs
message:
  - "{name} runs with other resources than the files give it. In {observed.workload}, {observed.differs}."
  - {text: "None of what these values write has reached the pod, so the chart may not read this key.", when: observed.unread}
  - {text: "Either this is not deployed yet, or something in the cluster changes it.", when: "!(observed.unread)"}
cure:
  - {text: "Look up the right key with `helm show values`, or run `opvitals learn` on the chart.", when: observed.unread}
  - If you have just changed this, deploy it and export the pods again.
  - {text: "Otherwise look for a failed upgrade, a LimitRange, an admission policy or an edit by hand.", when: "!(observed.unread)"}
help: >-
  It needs an export of the pods, given with --observed. Files that are ahead of the cluster are usual, so this is a note.
  It is a warning if the chart is not known and none of the sizes in its values runs, since that is how a key that the chart
  ignores shows itself. It never fails a change under --since.
symptoms:
  - 'OOMKilled'
references: [https://github.com/devantler-tech/platform/pull/2711]
example:
  example.yaml: |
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
              resources:
                requests: {cpu: 100m, memory: 256Mi}
  observed-pods.yaml: |
    kind: Pod
    metadata:
      name: backup-operator-6f7d9c8b5-x2x9k
      namespace: backup
      ownerReferences: [{kind: ReplicaSet, name: backup-operator-6f7d9c8b5}]
    spec:
      containers:
        - name: manager
          image: registry.example.com/backup-operator:1.4.0
          resources: {requests: {cpu: 100m, memory: 128Mi}}
    status:
      containerStatuses:
        - name: manager
          restartCount: 0
cases:
  - {expect: fail, line: 12, level: note, says: requests.memory is 128Mi instead of 256Mi}
  - {expect: pass, edit: [256Mi, 128Mi]}
  - {expect: pass, edit: [256Mi, "'${MEMORY}'"]}
  - {expect: pass, edit: ["namespace: backup", "namespace: backup\n  annotations: {vpaUpdates: Pod resources updated}"]}
