# Charts that have handed a part of their work to a second chart, which is installed as a release of its own.
#
#   needs    The second chart's name.
#   since    The first version of the chart that needs it.
#   if       A condition over the values, under which it does.
#   effect   What happens without it.
#   signs    A pattern for whatever may do the second chart's job. It is looked for, in lower case, in the names of charts,
#            releases and objects, in addresses, in the templates of charts on disk, and in the lines of scripts.

rook-ceph:
  source: "rook/rook v1.20.0: Documentation/Upgrade/rook-upgrade.md; https://github.com/rook/rook/issues/17644"
  needs: ceph-csi-drivers
  since: 1.20.0
  if: csi.installCsiOperator != `false`
  effect: The CSI drivers get no service accounts, so their pods are not created and volumes are not provisioned or attached.
  signs: ceph-csi-(drivers|rbd|cephfs)|ctrlplugin-sa

tigera-operator:
  source: "projectcalico/calico v3.32.1: charts/tigera-operator (README.md, templates/crs); https://github.com/projectcalico/calico/issues/12860"
  needs: crd.projectcalico.org.v1
  since: 3.32.0
  if: installation.enabled != `false`
  effect: The chart holds an Installation but no longer its CRD, so Helm cannot install it on a new cluster.
  signs: projectcalico.org.v[13]|(calico|tigera)\S{0,80}crd|installations\.operator\.tigera\.io
