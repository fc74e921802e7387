apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Chart.Name }}
spec:
  replicas: {{ .Values.replicaCount }}
  selector:
    matchLabels:
      {{- include "version-checker.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "version-checker.labels" . | nindent 8 }}
    spec:
      serviceAccountName: {{ .Chart.Name }}
      containers:
        - name: {{ .Chart.Name }}
          image: {{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
          command: [version-checker]
          args:
            - --image-cache-timeout={{ .Values.versionChecker.imageCacheTimeout }}
            - --metrics-serving-address={{ .Values.versionChecker.metricsServingAddress }}
          ports:
            - name: metrics
              containerPort: 8080
