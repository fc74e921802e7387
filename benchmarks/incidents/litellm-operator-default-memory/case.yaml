source: https://github.com/Tanguille/cluster/commit/8095ed3367f439b950dc71883fd8bb4b7f8f68c2
controller: litellm-operator (chart 0.0.6)
family: resources
form: Flux HelmRelease (OCIRepository)
origin: user repository
cause: The chart's default 128Mi limit was too small once the controller reconciled three models.
cure: Memory limit 256Mi, with requests of 10m and 64Mi.
field: values resources (absent)
symptom: OOMKilled; its validating webhook went away and blocked a dependent Kustomization.
assumed: The dependent Kustomization and the custom resources are left out.
written: model
labelled: model
