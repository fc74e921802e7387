apiVersion: v1
kind: Namespace
metadata:
  name: source-system
