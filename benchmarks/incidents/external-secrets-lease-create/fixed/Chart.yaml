apiVersion: v2
name: external-secrets
type: application
version: 0.1.1
appVersion: 0.1.0
