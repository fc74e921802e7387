apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - bases/infra.virtrigaud.io_virtualmachines.yaml
  - bases/infra.virtrigaud.io_vmclasses.yaml
  - bases/infra.virtrigaud.io_vmimages.yaml
  - bases/infra.virtrigaud.io_vmnetworkattachments.yaml
  - bases/infra.virtrigaud.io_providers.yaml
  - bases/infra.virtrigaud.io_vmsnapshots.yaml
  - bases/infra.virtrigaud.io_vmclones.yaml
  - bases/infra.virtrigaud.io_vmsets.yaml
  - bases/infra.virtrigaud.io_vmplacementpolicies.yaml
  - bases/infra.virtrigaud.io_vmmigrations.yaml
