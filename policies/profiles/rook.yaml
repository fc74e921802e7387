title: Rook
sources:
  - "rook/rook v1.20.6: deploy/charts/rook-ceph, deploy/examples (the toolbox runs the operator's image)"

components:
  operator:
    images: [rook/ceph]
    argument: operator
    election: unknown
