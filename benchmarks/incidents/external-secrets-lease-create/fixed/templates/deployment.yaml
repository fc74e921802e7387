apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicaCount }}
  selector:
    matchLabels:
      app.kubernetes.io/name: external-secrets
  template:
    metadata:
      labels:
        app.kubernetes.io/name: external-secrets
    spec:
      serviceAccountName: {{ .Release.Name }}
      containers:
        - name: external-secrets
          image: {{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
          {{- if .Values.leaderElect }}
          args:
            - --enable-leader-election=true
          {{- end }}
          ports:
            - containerPort: 8080
          resources: {{ toJson .Values.resources }}
