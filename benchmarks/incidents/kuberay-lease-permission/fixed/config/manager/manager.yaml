apiVersion: apps/v1
kind: Deployment
metadata:
  name: kuberay-operator
  namespace: system
spec:
  replicas: 1
  selector:
    matchLabels:
      control-plane: ray-operator
  template:
    metadata:
      labels:
        control-plane: ray-operator
    spec:
      serviceAccountName: ray-operator-service-account
      terminationGracePeriodSeconds: 10
      containers:
        - name: ray-manager
          image: kuberay/operator
          command:
            - /manager
          resources:
            limits:
              cpu: 100m
              memory: 100Mi
            requests:
              cpu: 100m
              memory: 50Mi
