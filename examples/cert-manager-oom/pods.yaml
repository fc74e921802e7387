# What `kubectl get pods -A -o yaml` shows of one pod, shortened.
apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {}
    labels: {}
    name: cert-manager-cainjector-6f7d9c8b5-x2x9k
    namespace: cert-manager
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: cert-manager-cainjector-6f7d9c8b5
      uid: '0'
  spec:
    containers:
    - image: quay.io/jetstack/cert-manager-cainjector:v1.18.2
      name: cert-manager-cainjector
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 100m
          memory: 256Mi
    serviceAccountName: cert-manager-cainjector
  status:
    containerStatuses:
    - image: quay.io/jetstack/cert-manager-cainjector:v1.18.2
      imageID: ''
      lastState:
        terminated:
          exitCode: 137
          finishedAt: '2026-03-04T05:06:07Z'
          reason: OOMKilled
      name: cert-manager-cainjector
      ready: false
      restartCount: 14
      state:
        waiting:
          reason: CrashLoopBackOff
    phase: Running
kind: List
metadata:
  resourceVersion: ''
