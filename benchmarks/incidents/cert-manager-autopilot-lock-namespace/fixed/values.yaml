installCRDs: true
global:
  leaderElection:
    namespace: cert-manager
