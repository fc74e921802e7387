apiVersion: apps/v1
kind: Deployment
metadata:
  name: webhook
  namespace: vmware-sources
spec:
  replicas: 1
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
      containers:
        - name: webhook
          image: ko://github.com/vmware-tanzu/sources-for-knative/cmd/sources-for-knative-controller
          env:
            - name: SYSTEM_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: VSPHERE_ADAPTER
              value: ko://github.com/vmware-tanzu/sources-for-knative/cmd/sources-for-knative-adapter
            - name: CONFIG_LOGGING_NAME
              value: config-logging
            - name: METRICS_DOMAIN
              value: tanzu.vmware.com/sources
            - name: WEBHOOK_NAME
              value: webhook
          resources:
            limits:
              cpu: 200m
              memory: 200Mi
            requests:
              cpu: 20m
              memory: 20Mi
          readinessProbe:
            httpGet:
              scheme: HTTPS
              port: 8443
              httpHeaders:
                - name: k-kubelet-probe
                  value: webhook
            periodSeconds: 1
          livenessProbe:
            httpGet:
              scheme: HTTPS
              port: 8443
              httpHeaders:
                - name: k-kubelet-probe
                  value: webhook
            periodSeconds: 1
