apiVersion: apps/v1
kind: Deployment
metadata: {name: backup-operator}
spec:
  template:
    spec:
      serviceAccountName: backup-operator
      containers:
        - name: manager
          image: example.com/backup-operator:1.4.0
          args: [--leader-elect]
          env: [{name: DEBUG, value: "1"}]
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {cpu: 250m, memory: 1GB}
          livenessProbe: {httpGet: {port: health}}
