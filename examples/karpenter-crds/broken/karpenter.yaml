apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: karpenter
  namespace: argocd
spec:
  project: default
  destination: {name: shop, namespace: kube-system}
  source:
    repoURL: public.ecr.aws/karpenter
    chart: karpenter
    targetRevision: 1.1.0
    helm:
      skipCrds: true
      valuesObject:
        settings:
          clusterName: shop
        controller:
          resources:
            requests: {cpu: 1, memory: 1Gi}
