apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: manager-role
rules:
  - apiGroups:
      - infra.virtrigaud.io
    resources:
      - providers
      - virtualmachines
      - vmmigrations
      - vmsnapshots
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
  - apiGroups:
      - infra.virtrigaud.io
    resources:
      - vmclasses
    verbs:
      - create
      - get
      - list
      - patch
      - update
      - watch
  - apiGroups:
      - infra.virtrigaud.io
    resources:
      - vmclones
    verbs:
      - get
      - list
      - patch
      - update
      - watch
  - apiGroups:
      - infra.virtrigaud.io
    resources:
      - vmimages
      - vmnetworkattachments
      - vmsets
    verbs:
      - get
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: manager-rolebinding
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: manager-role
subjects:
  - kind: ServiceAccount
    name: controller-manager
    namespace: system
