source: https://github.com/devantler-tech/platform/pull/2142
controller: plugin-barman-cloud (chart 0.7.0)
family: leader-election
form: Flux HelmRelease with postBuild substitution
origin: user repository
cause: Only the leader opens port 9090, which the readiness probe checks, so the second replica never became ready and the upgrade kept rolling back.
cure: One replica, in the default and in the cluster variable.
field: values replicaCount
symptom: The standby waits at "Attempting to acquire leader lease"; the Deployment stays at 1/2 and the release reports UpgradeFailed.
assumed: Cure is commit 8f407b16. The provider overlays are flattened into one path; the releases it depends on and a policy exemption in the same commit are left out.
written: model
labelled: model
