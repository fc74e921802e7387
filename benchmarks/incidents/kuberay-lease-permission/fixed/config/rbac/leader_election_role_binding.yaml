apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: ray-operator-leader-election-rolebinding
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: ray-operator-leader-election-role
subjects:
  - kind: ServiceAccount
    name: ray-operator-service-account
