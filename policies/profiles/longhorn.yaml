title: Longhorn
sources:
  - "longhorn/longhorn v1.12.1: chart/templates (daemonset-sa.yaml, deployment-driver.yaml)"

components:
  # It runs on every node, and each copy reconciles the volumes that its node owns.
  manager:
    images: [longhornio/longhorn-manager]
    argument: daemon
    election: unknown
  # With any other command, its image installs the CSI driver or runs a job.
  helper:
    role: agent
    images: [longhornio/longhorn-manager]
