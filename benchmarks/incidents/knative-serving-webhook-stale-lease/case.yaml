source: https://github.com/knative/serving/pull/15256
controller: Knative Serving webhook
family: probes
form: plain manifests (ko)
origin: own repository
cause: The HTTPS liveness probe killed the webhook before a stale lease had expired, so it never led and never created its certificate.
cure: Liveness periodSeconds 10 instead of 1.
field: config/core/deployments/webhook.yaml livenessProbe.periodSeconds
symptom: 'server key missing; TLS handshake error: tls: no certificates configured'
assumed: Cure is commit 71d1654c. The log lines are from issue 15255, on v1.10.6, where they come from the net-istio webhook, which got the same cure. RBAC is left out.
written: model
labelled: model
