title: A custom resource blocks the install that would bring its CRD
severity: warning
subject: order
when: obstacle != 'race' && !(crd.elsewhere)
note_when: deployer.assumed
at: kinds
message:
  - {text: "The CRD of {resources} comes from {crd.source}, which {name} also holds. Flux applies nothing until every object passes a dry run, so on a cluster without the CRD that never gets installed.", when: obstacle == 'dry-run' && deployer == 'Flux'}
  - {text: "The CRD of {resources} comes from {crd.source}, through {crd.unit} in the same sync. On a cluster without it, {name} fails its dry run and applies neither.", when: obstacle == 'dry-run' && deployer != 'Flux'}
  - {text: "The CRD of {resources} comes from {crd.source}, but the Kustomization {crd.unit} cannot install that until {name} has been applied. On a cluster without the CRD, each waits for the other.", when: obstacle == 'dependency'}
  - {text: "The CRD of {resources} comes from {crd.source}, through {crd.unit} in a later sync wave. On a cluster without it, {name} never reaches that wave.", when: obstacle == 'wave'}
  - {text: "Helm looks up the kind of {resources} before it creates anything, and the CRD from {crd.source} is part of the same release. On a cluster without it, {name} cannot be installed.", when: obstacle == 'templates'}
  - {text: "That does not hold if Argo CD deploys the chart.", when: deployer.assumed}
  - {text: "kubernetes_manifest needs the CRD of {resources} to plan, even with depends_on, and {name} is what installs {crd.source}. On a cluster without the CRD, the plan fails.", when: obstacle == 'plan'}
cure:
  - {text: "The Kustomization {second_unit} applies the same files, so leave them out of {crd.unit}. A folder without a kustomization.yaml takes in all its subfolders.", when: obstacle == 'dry-run' && deployer == 'Flux' && second_unit}
  - {text: "Move every {kinds} to a second Kustomization whose dependsOn names {crd.unit}, and set wait: true on {crd.unit}.", when: obstacle == 'dry-run' && deployer == 'Flux' && !second_unit}
  - {text: "Move every {kinds} to a Kustomization of its own whose dependsOn names {crd.unit}, so that {name} no longer needs the CRD.", when: obstacle == 'dependency'}
  - {text: "Annotate every {kinds} with argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true, and with an argocd.argoproj.io/sync-wave after that of {crd.unit}.", when: obstacle == 'dry-run' && deployer != 'Flux'}
  - {text: "Give every {kinds} an argocd.argoproj.io/sync-wave after that of {crd.unit}.", when: obstacle == 'wave'}
  - {text: "Move every {kinds} to a second bundle, whose dependsOn names this one.", when: obstacle == 'templates' && deployer == 'Fleet'}
  - {text: "Move every {kinds} out of this release, to something that is applied after it.", when: obstacle == 'templates' && deployer != 'Fleet'}
  - {text: "Move every {kinds} to a root module that is applied afterwards, or to a kubectl_manifest or a helm_release with depends_on.", when: obstacle == 'plan'}
  - If the CRD is installed beforehand from outside this repository, list its API group under crdsManagedElsewhere in .opvitals.yaml.
help: >-
  A cluster that already has the CRD keeps working, so this often shows only when one is rebuilt. With --since it is a note
  if the old revision already brought the CRD. Nothing is reported if anything else in view may install the CRD, such as a
  bootstrap helmfile or script, another Terraform root, a CRD chart, a URL or an export.
references:
  - https://github.com/fluxcd/pkg/blob/main/ssa/manager_apply.go
  - https://github.com/argoproj/argo-cd/blob/master/gitops-engine/pkg/sync/sync_context.go
  - https://github.com/helm/helm/blob/main/pkg/action/install.go
  - https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/manifest/provider/plan.go
symptoms:
  - 'no matches for kind'
  - 'ensure CRDs are installed first'
  - 'API did not recognize GroupVersionKind'
  - 'could not find \S+ for requested resource'
cannot_see: CRDs that are installed by hand or by the platform.
example:
  sync.yaml: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: cert-manager}
    spec:
      path: ./cert-manager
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
  cert-manager/issuer.yaml: |
    apiVersion: cert-manager.io/v1
    kind: ClusterIssuer
    metadata: {name: self-signed}
    spec: {selfSigned: {}}
cases:
  - {expect: fail, line: 2, level: warning, says: second Kustomization}
  - {expect: pass, edit: ["enabled: true", "enabled: false"]}
  - {expect: undecided, edit: ["enabled: true", "enabled: '${CRDS}'"]}
