apiVersion: apps/v1
kind: Deployment
metadata:
  name: gitlab-controller-manager
  namespace: knative-sources
spec:
  selector:
    matchLabels:
      control-plane: gitlab-controller-manager
  template:
    metadata:
      labels:
        control-plane: gitlab-controller-manager
    spec:
      serviceAccountName: gitlab-controller-manager
      terminationGracePeriodSeconds: 10
      containers:
        - name: manager
          image: ko://knative.dev/eventing-gitlab/cmd/controller
          env:
            - name: SYSTEM_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: CONFIG_LOGGING_NAME
              value: config-logging
            - name: METRICS_DOMAIN
              value: knative.dev/sources
          resources:
            limits:
              cpu: 100m
              memory: 30Mi
            requests:
              cpu: 100m
              memory: 20Mi
