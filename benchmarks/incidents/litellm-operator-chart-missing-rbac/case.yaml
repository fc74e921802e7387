source: https://github.com/davealtena/homelab/pull/1982
controller: litellm-operator (chart 0.0.10)
family: upgrade
form: Flux HelmRelease (OCIRepository)
origin: user repository
cause: Chart 0.0.10 starts controllers for LiteLLMTeam and LiteLLMVirtualKey, which its ClusterRole does not cover.
cure: The chart is held at 0.0.9.
field: OCIRepository spec.ref.tag
symptom: The cache sync times out; CrashLoopBackOff with 38 restarts.
assumed: Cure is commit 2c14cebd, after the bump in 59d0fcfc. The files follow the same pin of a day earlier (f1086bbf), with a shorter path; the Renovate rule is left out.
written: model
labelled: model
bump: 0.0.9 -> 0.0.10
