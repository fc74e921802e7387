apiVersion: v2
name: argocd
type: application
version: 0.1.1
dependencies:
  - name: argo-cd
    version: 10.2.3
    repository: https://argoproj.github.io/argo-helm
