source: https://github.com/kcl-lang/flux-kcl-controller/pull/19
controller: flux-kcl-controller v0.1.0
family: probes
form: kustomize
origin: own repository
cause: Both probes asked for / on a port named http, which the container does not have.
cure: Both probes ask for /metrics on the port http-prom.
field: config/manager/deployment.yaml livenessProbe and readinessProbe httpGet
symptom: The liveness and readiness probes fail.
assumed: Cure is merge commit b9ac4764. The remote source-controller bases, the CRD and the unrelated roles are left out.
written: model
labelled: model
