title: This version of the chart needs a second chart
severity: warning
subject: companion
when: companion.missing
at: companion.missing
message: "From {companion.since} on, {chart} needs the chart {companion.missing} too, and nothing in view installs that. {companion.effect}"
cure: >-
  Add a release of {companion.missing}, as the product's upgrade guide describes. If another repository installs it, list
  {companion.missing} under crdsManagedElsewhere in .opvitals.yaml.
help: >-
  Some products have moved roles or CRDs into a chart of their own, so that a bump of the first chart alone leaves those out.
  policies/companions.yaml lists them. Anything in the repository that may do the second chart's job ends the finding, such as
  service accounts or CRDs that are written by hand. It is undecided if only a part of the repository is scanned.
symptoms:
  - 'error looking up service account \S*ctrlplugin-sa|serviceaccount "[^"]*(ctrl|node)plugin-sa" not found'
  - 'no matches for kind "Installation"'
cannot_see: Releases that are installed from other repositories or by hand.
references: [https://github.com/rook/rook/issues/17644, https://github.com/projectcalico/calico/issues/12860]
example: |
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: rook-ceph}
  spec:
    chart:
      spec: {chart: rook-ceph, version: v1.20.1}
cases:
  - {expect: fail, line: 6, says: needs the chart ceph-csi-drivers}
  - {expect: pass, edit: [v1.20.1, v1.19.6]}
  - expect: pass
    edit: ["v1.20.1}", "v1.20.1}\n---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: rbd-ctrlplugin-sa}}"]
  - {expect: fail, says: crd.projectcalico.org.v1, edit: ["chart: rook-ceph, version: v1.20.1", "chart: tigera-operator, version: v3.32.0"]}
  - {expect: undecided, edit: [v1.20.1, 1.x]}
