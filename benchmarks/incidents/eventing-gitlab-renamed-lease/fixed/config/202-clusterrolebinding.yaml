apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: gitlabsource-manager-rolebinding
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: gitlabsource-manager-role
subjects:
  - kind: ServiceAccount
    name: gitlab-controller-manager
    namespace: knative-sources
