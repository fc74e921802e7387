argo-cd:
  configs:
    params:
      reposerver.parallelism.limit: 2
      reposerver.disable.tls: true
      controller.repo.server.plaintext: true
      server.repo.server.plaintext: true
      applicationsetcontroller.repo.server.plaintext: true
      server.insecure: true
  dex:
    enabled: false
  notifications:
    enabled: false
  controller:
    replicas: 1
    resources:
      limits:
        memory: 2Gi
      requests:
        cpu: 250m
        memory: 1280Mi
  repoServer:
    replicas: 1
    metrics:
      enabled: true
    extraArgs:
      - --client-ca-path=
