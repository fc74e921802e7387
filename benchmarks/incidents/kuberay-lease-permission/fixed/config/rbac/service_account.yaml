apiVersion: v1
kind: ServiceAccount
metadata:
  name: ray-operator-service-account
