title: Longhorn
sources:
  - "longhorn/charts longhorn-1.12.1: charts/longhorn/templates (daemonset-sa.yaml, deployment-driver.yaml)"

components:
  # The manager runs on every node. In a Deployment, its image only installs the CSI driver.
  manager:
    role: agent
    images: [longhornio/longhorn-manager]
