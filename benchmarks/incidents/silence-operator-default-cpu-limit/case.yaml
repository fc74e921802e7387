source: https://github.com/ionfury/homelab/pull/201
controller: silence-operator (chart 0.20.0)
family: resources
form: Flux Operator ResourceSet with values in a generated ConfigMap
origin: user repository
cause: The values set no CPU limit, so the chart's 50m applied; throttling made the liveness probe exceed its 1s timeout.
cure: CPU limit 200m.
field: values resources.limits.cpu (absent)
symptom: CrashLoopBackOff with exit code 0.
assumed: Cure is commit 79d646f4. The other releases of the ResourceSet and the ordering between them are left out.
written: model
labelled: model
