apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: certificates}
spec:
  destination: {name: staging}
  source: {repoURL: "https://charts.jetstack.io", chart: cert-manager, targetRevision: v1.18.2}
