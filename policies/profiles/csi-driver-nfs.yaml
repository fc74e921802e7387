title: CSI driver NFS
sources:
  - "kubernetes-csi/csi-driver-nfs, charts v4.5.0, v4.11.0 and latest: templates/crd-csi-snapshot.yaml"

components: {}

charts:
  csi-driver-nfs:
    bundles:
      snapshot-controller:
        if: externalSnapshotter.enabled && externalSnapshotter.customResourceDefinitions.enabled != `false`
