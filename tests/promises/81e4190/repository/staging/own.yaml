apiVersion: apps/v1
kind: Deployment
metadata: {name: billing}
spec:
  template:
    spec:
      serviceAccountName: billing
      containers:
        - name: reconciler
          image: example.com/billing:2.0.0
          resources: {requests: {cpu: "${CPU}", memory: 1Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: unifi-controller}
spec:
  template:
    spec:
      serviceAccountName: unifi-controller
      containers:
        - name: unifi
          image: example.com/unifi:1.0.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: quota-operator}
spec:
  template:
    spec:
      serviceAccountName: quota-operator
      containers:
        - name: manager
          image: example.com/quota:1.0.0
          # opvitals: ignore[resources/requests-missing] sized by a webhook
          resources: {}
