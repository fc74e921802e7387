title: CSI
sources:
  - "kubernetes-csi/external-provisioner, every stable tag to v6.3.0: cmd/csi-provisioner, deploy/kubernetes"
  - "kubernetes-csi/external-attacher, every stable tag to v4.12.0: cmd/csi-attacher, deploy/kubernetes"
  - "kubernetes-csi/external-resizer, every stable tag to v2.2.1: cmd/csi-resizer, deploy/kubernetes"
  - "kubernetes-csi/external-snapshotter, every stable tag to v8.6.0: cmd/csi-snapshotter, deploy/kubernetes"
  - "kubernetes-csi/csi-lib-utils, as vendored in those tags: leaderelection, standardflags"
  - "The four sidecars, each minor release: the main package under cmd (flag parser)"

# Each `oldest` is the first release with the timing flags. The further image names are those of EKS Distro, of
# Rancher's and other flattening mirrors, and of OpenShift, whose tags are OpenShift versions.
components:
  # Beside a node's driver, a sidecar serves that node alone.
  node-sidecar:
    role: agent
    images: &per-node ["*csi-provisioner", "*csi-snapshotter", kubernetes-csi/external-provisioner,
                       "*ose-csi-external-provisioner*", "*ose-csi-external-snapshotter*"]
    argument: --node-deployment
  node-sidecar-with-value:
    role: agent
    images: *per-node
    argument: --node-deployment=true
  provisioner:
    images: [csi-provisioner, "*sig-storage/csi-provisioner", "*mirrored-*csi-provisioner",
             kubernetes-csi/external-provisioner, "*ose-csi-external-provisioner*"]
    oldest: 3.0.0
    newest: 6.3.0
    flagParser: pflag
    election: &election
      default: false
      switch: {flag: --leader-election}
      fatal: true
      lock: lease
      # The name is made from the driver's, which only the driver tells.
      namespace: {default: (own), flag: --leader-election-namespace, env: POD_NAMESPACE}
      lease: {default: 15s, flag: --leader-election-lease-duration}
      renew: {default: 10s, flag: --leader-election-renew-deadline}
      retry: {default: 5s, flag: --leader-election-retry-period}
    reports:
      - {url: https://github.com/kubernetes-csi/external-provisioner/issues/556,
         setting: election.renew, failed: 10s, what: lost its lease}
      - {url: https://github.com/exoscale/exoscale-csi-driver/pull/12,
         setting: election.renew, failed: 10s, what: lost its lease}
      - {url: https://github.com/kubernetes-sigs/azuredisk-csi-driver/pull/762,
         setting: limits.memory, failed: 100Mi, cured: 300Mi, what: OOM-killed, scale: "5,000 volumes", outsized: true}
  attacher:
    images: [csi-attacher, "*sig-storage/csi-attacher", "*mirrored-*csi-attacher",
             kubernetes-csi/external-attacher, "*ose-csi-external-attacher*"]
    oldest: 3.3.0
    newest: 4.12.0
    flagParser: go
    election: *election
    reports:
      - {url: https://github.com/exoscale/exoscale-csi-driver/pull/12,
         setting: election.renew, failed: 10s, what: lost its lease}
  resizer:
    images: [csi-resizer, "*sig-storage/csi-resizer", "*mirrored-*csi-resizer",
             kubernetes-csi/external-resizer, "*ose-csi-external-resizer*"]
    oldest: 1.3.0
    newest: 2.2.1
    flagParser: go
    election: *election
    reports:
      - {url: https://github.com/exoscale/exoscale-csi-driver/pull/12,
         setting: election.renew, failed: 10s, what: lost its lease}
      - {url: https://github.com/kubernetes-sigs/azuredisk-csi-driver/pull/762,
         setting: limits.memory, failed: 100Mi, what: OOM-killed, scale: "3,000 volumes", outsized: true}
  snapshotter:
    images: [csi-snapshotter, "*sig-storage/csi-snapshotter", "*mirrored-*csi-snapshotter",
             "*ose-csi-external-snapshotter*"]
    oldest: 4.2.0
    newest: 8.6.0
    flagParser: go
    election: *election
    reports:
      - {url: https://github.com/exoscale/exoscale-csi-driver/pull/12,
         setting: election.renew, failed: 10s, what: lost its lease}

features:
  snapshots:
    component: snapshotter
    effect: Its caches never sync, so it takes no snapshots at all.
    needs:
      volumesnapshotclasses.snapshot.storage.k8s.io: v1
      volumesnapshotcontents.snapshot.storage.k8s.io: v1
  group-snapshots:
    component: snapshotter
    oldest: 6.3.0
    switches: [{flag: --feature-gates, has: CSIVolumeGroupSnapshot=true}]
    effect: Its caches never sync, so it takes no snapshots at all.
    needs:
      volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io: v1
      volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io: v1
    versions:
      <8.6.0:
        needs:
          volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io: v1beta2
          volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io: v1beta2
      <8.4.0:
        needs:
          volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io: v1beta1
          volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io: v1beta1
      <8.2.0:
        switches: [{flag: --enable-volume-group-snapshots}]
        needs:
          volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io: v1alpha1
          volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io: v1alpha1
