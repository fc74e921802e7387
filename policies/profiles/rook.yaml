title: Rook
sources:
  - "rook/rook v1.20.6: deploy/charts/rook-ceph, deploy/examples (the toolbox runs the operator's image)"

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
