apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ray-operator-cluster-role
rules:
  - apiGroups:
      - ray.io
    resources:
      - rayclusters
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
  - apiGroups:
      - ray.io
    resources:
      - rayclusters/status
    verbs:
      - get
      - patch
      - update
