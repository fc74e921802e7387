source: https://github.com/mesosphere/kommander-applications/pull/528
controller: Flux helm-controller v0.22.2
family: resources
form: kustomize over vendored Flux manifests
origin: user repository
cause: Memory and CPU use spiked during a platform upgrade, and the controller was killed at its 1Gi limit.
cure: Limits 2000m and 2Gi, memory request 128Mi.
field: helm-controller Deployment resources.limits
symptom: OOMKilled during the platform upgrade.
assumed: Cure is commit 4359ed70. The report does not count the restarts, and later pull requests of that repository (607, 738) mention further OOM kills on a newer Flux. The other controllers, CRDs and RBAC are left out.
written: model
labelled: model
