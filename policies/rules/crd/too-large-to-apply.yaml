title: A CRD is too large for the way that Argo CD applies it
severity: error
subject: application
when: crds.too_large
warning_when: "!automated"
at: crds.too_large
message:
  - text: >-
      The Application {name} applies {crds.too_large} on the client side, which keeps a copy in an annotation. That takes up
      to {crds.kibibytes} KiB (from {crds.source}) and the API server allows 256, so the sync fails.
  - {text: Only a sync by hand with other options gets through., when: "!automated"}
fix: {server_side: "`true`"}
cure:
  - {text: "Remove ServerSideApply=false from the CRD's annotation argocd.argoproj.io/sync-options.", when: server_side}
  - {text: "Add ServerSideApply=true to syncPolicy.syncOptions.", when: "!server_side"}
help: >-
  By default Argo CD runs kubectl's client-side apply, which keeps a copy of each object in the annotation
  kubectl.kubernetes.io/last-applied-configuration. An object's annotations may take 262,144 bytes in all, so a larger CRD is
  neither created nor upgraded. ServerSideApply=true (from Argo CD 2.5) or Replace=true avoids the copy, in the Application's
  sync options or in the CRD's annotation argocd.argoproj.io/sync-options.
symptoms: ['metadata\.annotations: Too long: m(ust have at most|ay not be more than) 262144 bytes']
references:
  - https://argo-cd.readthedocs.io/en/stable/user-guide/sync-options/#server-side-apply
  - https://github.com/claytono/infra/pull/223
example: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: external-secrets}
  spec:
    source:
      repoURL: https://charts.external-secrets.io
      chart: external-secrets
      targetRevision: 0.19.0
    syncPolicy:
      automated: {}
      syncOptions:
        - CreateNamespace=true
cases:
  - {expect: fail, line: 11, level: error, says: secretstores.external-secrets.io}
  - {expect: pass, edit: [CreateNamespace=true, ServerSideApply=true]}
  - {expect: fail, level: warning, edit: ["automated: {}", "retry: {limit: 2}"]}
  - {expect: undecided, edit: [CreateNamespace=true, "ServerSideApply=${SSA}"]}
