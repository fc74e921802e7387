apiVersion: apps/v1
kind: Deployment
metadata:
  name: kcl-controller
spec:
  replicas: 1
  selector:
    matchLabels:
      app: kcl-controller
  template:
    metadata:
      labels:
        app: kcl-controller
    spec:
      terminationGracePeriodSeconds: 10
      containers:
        - name: manager
          image: kcl-controller
          args:
            - --log-level=info
            - --enable-leader-election
          env:
            - name: RUNTIME_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
          ports:
            - name: http-prom
              containerPort: 8083
          livenessProbe:
            httpGet:
              path: /metrics
              port: http-prom
          readinessProbe:
            httpGet:
              path: /metrics
              port: http-prom
          resources:
            limits:
              cpu: 1000m
              memory: 1Gi
            requests:
              cpu: 50m
              memory: 64Mi
