source: https://github.com/grafana/grafana-operator/pull/1875
controller: grafana-operator (main branch after v5.16.0)
family: crd
form: kustomize with a generated CRD bundle
origin: own repository
cause: The new GrafanaLibraryPanel CRD was missing from the CRD kustomization and so from the bundle generated from it.
cure: The CRD is listed and the bundle regenerated.
field: config/crd/kustomization.yaml resources; deploy/kustomize/base/crds.yaml
symptom: no matches for kind "GrafanaLibraryPanel" in version "grafana.integreatly.org/v1beta1"
assumed: Cure is commit e766536d. The reporter ran a development build in kind, while the manifest named v5.16.0; the tag dev stands for that build. CRD schemas are stubs and unrelated rules are left out.
written: model
labelled: model
