title: The image is of another release than its roles or CRDs
severity: note
subject: image
when: manifests
warning_when: roles.watched || crds.lack
at: version
measures: [roles.lack, crds.lack]
message:
  - "The image runs {name} {version}, but the rest is from {manifests}, for {manifests.version}."
  - {text: "The roles lack what upstream grants that image: {roles.lack}.", when: roles.lack}
  - {text: "A controller that may not watch a resource waits for its cache, and then exits or stays idle.", when: roles.watched}
  - {text: "The CRDs lack {crds.lack}, so it cannot start.", when: crds.lack}
cure: Change the version of the chart or of the manifests instead of the image, so that roles and CRDs move with it.
help: >-
  The image is compared with the pinned chart, or with the version that a label or a remote base gives. What changed between the two
  is taken from the default roles of the product's chart, less what your own roles add. It is a warning if the controller may not
  watch a built-in resource or one of its own, or if a controller with version numbers of its own, as each of Flux's has, lacks its CRD.
  `crd/image-tag-skew` judges the CRDs of the others.
symptoms:
  - 'is forbidden: User "[^"]*" cannot (list|watch) resource'
  - 'failed to wait for .*caches to sync'
  - 'failed to sync \*v1\.\w+'
  - 'no matches for kind'
example: |
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: external-dns}
  spec:
    chart:
      spec: {chart: external-dns, version: 1.17.0}
    values:
      image: {tag: v0.18.0}
cases:
  - {expect: fail, line: 8, level: warning, says: endpointslices.discovery.k8s.io}
  - {expect: pass, edit: [1.17.0, 1.18.0]}
  - {expect: pass, edit: [v0.18.0, v0.16.1]}
  - {expect: fail, level: warning, says: "on endpoints.", edit: [1.17.0, 1.19.0, v0.18.0, v0.17.0]}
  - {expect: pass, edit: ["values:", "values:\n    rbac: {create: false}"]}
  - expect: pass
    edit:
      - "values:"
      - "values:\n    rbac: {additionalPermissions: [{apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: ['*']}]}"
