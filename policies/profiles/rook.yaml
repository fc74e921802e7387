title: Rook
sources:
  - "rook/rook v1.20.6: deploy/charts/rook-ceph, deploy/examples (the toolbox runs the operator's image)"
  - "rook/rook, every stable tag from v1.14.0 to v1.19: pkg/operator/ceph/csi (csi.go, spec.go, operator_driver.go, template)"
  - "ceph/ceph-csi-operator v0.4.1 to v0.6.0: internal/controller/driver_controller.go"

components:
  operator:
    images: [rook/ceph]
    argument: operator
    election: unknown
    reports:
      - {url: https://github.com/rook/rook/pull/4561,
         setting: limits.memory, failed: 128Mi, what: OOM-killed, version: 1.2.0}
      - {url: https://github.com/rook/rook/issues/8149,
         setting: limits.memory, failed: 256Mi, cured: 512Mi, what: OOM-killed, version: 1.6.5}

features:
  # The operator deploys csi-snapshotter, and turns its group snapshots on if it finds this CRD. The version is the one
  # that its default sidecar reads. From 1.20 it leaves the drivers to another chart.
  group-snapshots:
    component: operator
    oldest: 1.14.0
    effect: The csi-snapshotter that it deploys then takes no snapshots at all.
    if: >-
      csi.enableVolumeGroupSnapshot != `false` && to_string(csi.disableCsiDriver) != 'true' && !(csi.snapshotter.tag)
      && csi.enableCephfsDriver != `false` && csi.enableCephfsSnapshotter != `false`
    uses:
      volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io: v1beta2
    versions:
      ">=1.20.0": {uses: null}
      <1.19.0:
        uses:
          volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io: v1beta1
      # RBD's sidecar got the flag too.
      <1.18.0:
        if: >-
          csi.enableVolumeGroupSnapshot != `false` && to_string(csi.disableCsiDriver) != 'true' && !(csi.snapshotter.tag)
          && (csi.enableCephfsDriver != `false` && csi.enableCephfsSnapshotter != `false`
          || csi.enableRbdDriver != `false` && csi.enableRBDSnapshotter != `false`)
      <1.16.1:
        uses:
          volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io: v1alpha1
