title: CSI snapshot controller
oldest: 6.2.3
newest: 8.6.0
sources:
  - "kubernetes-csi/external-snapshotter, v6.2.3 and every stable tag from v6.3.1: cmd/snapshot-controller"
  - "kubernetes-csi/csi-lib-utils, as vendored in those tags: leaderelection"
  - "kubernetes-csi/external-snapshotter, v6.3.2 and v8.6.0: deploy/kubernetes (images)"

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
