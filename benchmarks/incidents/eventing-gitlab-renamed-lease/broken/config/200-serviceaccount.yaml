apiVersion: v1
kind: ServiceAccount
metadata:
  name: gitlab-controller-manager
  namespace: knative-sources
