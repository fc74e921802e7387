source: https://github.com/opendatacube/datacube-k8s-eks/pull/246
controller: Flux helm-operator 1.2.0
family: crd
form: Terraform helm_release with CRDs applied by a null_resource
origin: user repository
cause: The resource that applies the CRD had no trigger on the operator version, so the upgrade left the old CRD in place.
cure: The version is added to the triggers.
field: null_resource.apply_flux_helm_operator_crd triggers
symptom: The operator retries release upgrades in a loop.
assumed: Cure is commit 46808573, which its author tested. The failure is a broken upgrade and not a crash. The kubectl installation and the destroy provisioner are left out.
written: model
labelled: model
bump: 1.0.2 -> 1.2.0
