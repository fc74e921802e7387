title: OpenEBS LocalPV
oldest: 3.5.0
newest: 4.0.0
sources:
  - "openebs/openebs v4.0.0 and v4.2.0: charts/values.yaml, charts/charts/openebs-crds"
  - "openebs/dynamic-localpv-provisioner, v3.5.0 and v4.0.0: cmd/provisioner-localpv/app/start.go, go.mod"
  - "openebs/dynamic-localpv-provisioner v4.0.0: deploy/helm/charts, deploy/kubectl"
  - "kubernetes-sigs/sig-storage-lib-external-provisioner, v9.0.3 and v13.0.0: controller/controller.go (lock and timings)"

components:
  provisioner:
    images: [openebs/provisioner-localpv, provisioner-localpv]
    # Later releases can run on each node, and then never elect.
    inDaemonSet: agent
    election:
      default: true
      # Only n, no and false turn it off.
      switch: {env: LEADER_ELECTION_ENABLED}
      fatal: true
      # The library's v9 holds an Endpoints lock as well as the Lease.
      lock: lease
      name: {default: openebs.io-local}
      namespace: {default: (own), env: POD_NAMESPACE}
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}

charts:
  openebs:
    bundles:
      snapshot-controller: {if: '"openebs-crds".csi.volumeSnapshots.enabled != `false`'}
