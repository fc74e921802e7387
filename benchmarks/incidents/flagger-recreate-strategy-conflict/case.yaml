source: https://github.com/devantler-tech/platform/pull/1922
controller: flagger (chart 1.43.0)
family: upgrade
form: Flux HelmRelease
origin: user repository
cause: The chart renders the strategy Recreate, while the live Deployment kept a defaulted rollingUpdate block that server-side apply does not remove, so every upgrade was rolled back.
cure: A post-renderer sets the strategy back to RollingUpdate.
field: spec.postRenderers (absent)
symptom: spec.strategy.rollingUpdate may not be specified when strategy type is 'Recreate'
assumed: Cure is commit c3e08703. The failure depends on the live object, and the pinned chart version did not change. The load tester and the release it depends on are left out.
written: model
labelled: model
