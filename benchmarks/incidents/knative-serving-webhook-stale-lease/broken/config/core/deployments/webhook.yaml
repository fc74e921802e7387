apiVersion: apps/v1
kind: Deployment
metadata:
  name: webhook
  namespace: knative-serving
spec:
  selector:
    matchLabels:
      app: webhook
      role: webhook
  template:
    metadata:
      labels:
        app: webhook
        role: webhook
    spec:
      serviceAccountName: controller
      terminationGracePeriodSeconds: 300
      containers:
        - name: webhook
          image: ko://knative.dev/serving/cmd/webhook
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: SYSTEM_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: CONFIG_LOGGING_NAME
              value: config-logging
            - name: WEBHOOK_NAME
              value: webhook
            - name: WEBHOOK_PORT
              value: '8443'
            - name: METRICS_DOMAIN
              value: knative.dev/internal/serving
          ports:
            - name: metrics
              containerPort: 9090
            - name: profiling
              containerPort: 8008
            - name: https-webhook
              containerPort: 8443
          resources:
            limits:
              cpu: 500m
              memory: 500Mi
            requests:
              cpu: 100m
              memory: 100Mi
          readinessProbe:
            httpGet:
              scheme: HTTPS
              port: 8443
            periodSeconds: 1
          livenessProbe:
            httpGet:
              scheme: HTTPS
              port: 8443
            initialDelaySeconds: 20
            periodSeconds: 1
            failureThreshold: 6
---
apiVersion: v1
kind: Service
metadata:
  name: webhook
  namespace: knative-serving
spec:
  selector:
    app: webhook
    role: webhook
  ports:
    - name: https-webhook
      port: 443
      targetPort: 8443
