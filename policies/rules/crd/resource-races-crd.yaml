title: Nothing makes a custom resource wait for its CRD
severity: note
subject: order
when: obstacle == 'race' && !(crd.elsewhere)
at: kinds
message:
  - "Nothing makes {units} wait for {crd.unit}, which installs the CRD of {kinds} from {crd.source}."
  - {text: "On a new cluster the dry run may fail, and Flux then waits a whole interval before it tries again.", when: deployer == 'Flux'}
  - {text: "On a new cluster the sync may fail, and after five retries Argo CD waits for the next commit.", when: deployer != 'Flux'}
cure:
  - {text: "Set a short retryInterval on {units}. Or name {crd.unit} in dependsOn there, and set wait: true on {crd.unit}.", when: deployer == 'Flux'}
  - {text: "Set syncPolicy.retry.limit to -1 on {units}, so that Argo CD keeps trying.", when: deployer != 'Flux'}
help: >-
  It only delays a first install, so there is one note for each source of CRDs, however many depend on it. What has a
  retryInterval, a retry policy or a later sync wave is left out.
references:
  - https://github.com/fluxcd/kustomize-controller/blob/main/docs/spec/v1/kustomizations.md
  - https://github.com/argoproj/argo-cd/blob/master/docs/user-guide/auto_sync.md
symptoms:
  - 'no matches for kind'
  - 'could not find \S+ for requested resource'
cannot_see: CRDs that are installed by hand or by the platform.
example:
  sync.yaml: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: cert-manager}
    spec:
      path: ./cert-manager
      wait: true
      sourceRef: {kind: GitRepository, name: flux-system}
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: issuers}
    spec:
      path: ./issuers
      interval: 1h
      sourceRef: {kind: GitRepository, name: flux-system}
  cert-manager/release.yaml: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: cert-manager}
    spec:
      chart:
        spec: {chart: cert-manager, version: v1.16.2}
      values:
        crds: {enabled: true}
  issuers/issuer.yaml: |
    apiVersion: cert-manager.io/v1
    kind: ClusterIssuer
    metadata: {name: self-signed}
    spec: {selfSigned: {}}
cases:
  - {expect: fail, line: 2, level: note}
  - {expect: pass, edit: ["interval: 1h", "interval: 1h\n  dependsOn: [{name: cert-manager}]"]}
  - {expect: pass, edit: ["interval: 1h", "interval: 1h\n  retryInterval: 1m"]}
