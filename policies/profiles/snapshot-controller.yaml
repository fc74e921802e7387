title: CSI snapshot controller
oldest: 6.2.3
newest: 8.6.0
sources:
  - "kubernetes-csi/external-snapshotter, v6.2.3 and every stable tag from v6.3.1: cmd/snapshot-controller"
  - "kubernetes-csi/csi-lib-utils, as vendored in those tags: leaderelection"
  - "kubernetes-csi/external-snapshotter, v6.3.2 and v8.6.0: deploy/kubernetes (images)"
  - "kubernetes-csi/external-snapshotter, every stable tag from v4.0.0: client/config/crd"
  - "piraeusdatastore/helm-charts, charts/snapshot-controller from 2.0.3: Makefile, templates/crds.yaml"

# Other projects have an image called snapshot-controller too, so the name alone is not enough.
components:
  controller:
    title: CSI snapshot controller
    images: [sig-storage/snapshot-controller, "*sig-storage/snapshot-controller"]
    flagParser: go
    election:
      default: false
      switch: {flag: --leader-election}
      fatal: true
      lock: lease
      name: {default: snapshot-controller-leader}
      namespace: {default: (own), flag: --leader-election-namespace}
      lease: {default: 15s, flag: --leader-election-lease-duration}
      renew: {default: 10s, flag: --leader-election-renew-deadline}
      retry: {default: 5s, flag: --leader-election-retry-period}
  validation-webhook:
    title: CSI snapshot validation webhook
    role: server
    images: [sig-storage/snapshot-validation-webhook, "*sig-storage/snapshot-validation-webhook"]
  conversion-webhook:
    title: CSI snapshot conversion webhook
    role: server
    images: [sig-storage/snapshot-conversion-webhook, "*sig-storage/snapshot-conversion-webhook"]

charts:
  # The CRDs are not in git. Each release of the chart fetches those of the version that it installs.
  snapshot-controller:
    defaults: {installCRDs: true}
    crds: {ship: templates, switch: [.installCRDs]}
    versions:
      <5.0.0: {defaults: {installCRDs: null}, crds: {ship: folder, switch: null}}
      # These left out some of the group snapshot CRDs.
      <2.2.1: {crds: null}

crds:
  groups: [snapshot.storage.k8s.io, groupsnapshot.storage.k8s.io]
  repositories: [kubernetes-csi/external-snapshotter]
  upstream: {paths: [client/config/crd/*.yaml], since: 4.0.0}
  needs:
    volumesnapshots.snapshot.storage.k8s.io: v1
    volumesnapshotclasses.snapshot.storage.k8s.io: v1
    volumesnapshotcontents.snapshot.storage.k8s.io: v1
  versions:
    <8.1.0: {unlisted: [groupsnapshot.storage.k8s.io]}

features:
  group-snapshots:
    component: controller
    oldest: 6.3.0
    switches: [{flag: --feature-gates, has: CSIVolumeGroupSnapshot=true}]
    needs:
      volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io: v1
      volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io: v1
      volumegroupsnapshots.groupsnapshot.storage.k8s.io: v1
    versions:
      <8.6.0:
        needs:
          volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io: v1beta2
          volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io: v1beta2
          volumegroupsnapshots.groupsnapshot.storage.k8s.io: v1beta2
      <8.4.0:
        needs:
          volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io: v1beta1
          volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io: v1beta1
          volumegroupsnapshots.groupsnapshot.storage.k8s.io: v1beta1
      <8.2.0:
        switches: [{flag: --enable-volume-group-snapshots}]
        needs:
          volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io: v1alpha1
          volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io: v1alpha1
          volumegroupsnapshots.groupsnapshot.storage.k8s.io: v1alpha1
