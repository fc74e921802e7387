source: https://github.com/projectbeskar/virtrigaud/issues/240
controller: virtrigaud manager
family: crd
form: kustomize (kubebuilder layout)
origin: own repository
cause: The VMMigration CRD was generated but not listed in the CRD kustomization, so it was never installed.
cure: The file is added to resources.
field: config/crd/kustomization.yaml resources
symptom: no matches for kind "VMMigration" in version "infra.virtrigaud.io/v1beta1"
assumed: Cure is commit d85f5f4c (pull request 239). CRD schemas are reduced to stubs; the metrics patch and unrelated rules are left out.
written: model
labelled: model
