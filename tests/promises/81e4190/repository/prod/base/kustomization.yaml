resources: [backup.yaml]
