apiVersion: v1
name: version-checker
version: v0.3.2
appVersion: v0.3.2
