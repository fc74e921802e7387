source: https://github.com/vmware-tanzu/sources-for-knative/issues/356
controller: sources-for-knative controller and webhook
family: probes
form: plain manifests (ko)
origin: own repository
cause: A liveness probe every second with no initial delay restarted the container before it had finished setting up.
cure: Initial delay 20s, failure threshold 6 and the default period, for both probes.
field: config/webhook.yaml livenessProbe
symptom: The webhook crash-loops indefinitely.
assumed: Cure is commit d6f5cf95 (pull request 378). The two probes shared a YAML anchor and are written out here. RBAC is left out.
written: model
labelled: model
