title: Two things install the same CRD at different versions
severity: note
subject: overlap
when: both_apply || versions
error_when: one_cluster && refused
warning_when: one_cluster && both_apply && (both_reconcile || versions)
at: source
measures: [crds]
message:
  - "Both {source} and {other} install {crds}, at different versions."
  - {text: "Only one of them serves {versions}.", when: versions}
  - {text: "If they share a cluster:", when: "!(one_cluster)"}
  - {text: "Helm refuses to install the second, since another release owns the CRD.", when: refused}
  - {text: "Each puts its own back whenever it reconciles.", when: both_apply && both_reconcile && !(refused)}
  - {text: "The cluster gets those of whichever was applied last, so an upgrade of one can downgrade them.", when: both_apply && !(both_reconcile) && !(refused)}
  - {text: "A crds/ folder overwrites nothing, but on a new cluster it may come first.", when: "!(both_apply)"}
cure: >-
  Let one of them install these CRDs, at a version that suits all their users, and turn them off in the other. Helm deletes
  a CRD that leaves its templates, with all its objects, so first annotate it with helm.sh/resource-policy: keep.
help: >-
  A cluster holds one CRD of a name. It is an error where Helm will refuse the second release. It is a warning where both
  are put back all the time, or where both are applied and serve different API versions. A crds/ folder, which overwrites
  nothing, is a note, and only if the API versions differ. So is a pair that only seems to share a cluster.
symptoms: ['CustomResourceDefinition .* exists and cannot be imported into the current release', 'SharedResourceWarning']
references: [https://gateway-api.sigs.k8s.io/guides/crd-management/]
example: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: gateway-api}
  spec:
    source:
      repoURL: https://github.com/kubernetes-sigs/gateway-api
      path: config/crd/experimental
      targetRevision: v1.4.1
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: envoy-gateway}
  spec:
    source:
      repoURL: docker.io/envoyproxy
      chart: gateway-helm
      targetRevision: 1.8.0
      helm: {skipCrds: false}
cases:
  - {expect: fail, level: warning, says: tlsroutes.gateway.networking.k8s.io in v1}
  - {expect: pass, edit: [v1.4.1, v1.5.1]}
  - {expect: pass, edit: ["skipCrds: false", "skipCrds: true"]}
