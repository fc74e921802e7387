---
# Source: karpenter/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: karpenter
  labels:
    helm.sh/chart: karpenter-v0.27.2
spec:
  replicas: 2
  selector:
    matchLabels: {app: karpenter}
  template:
    metadata:
      labels: {app: karpenter}
    spec:
      serviceAccountName: karpenter
      containers:
        - name: controller
          image: public.ecr.aws/karpenter/controller:v0.27.2
          resources:
            requests:
              cpu: 100m
              memory: 1Gi
