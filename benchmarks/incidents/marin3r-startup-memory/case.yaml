source: https://github.com/3scale-sre/marin3r/pull/50
controller: marin3r v0.6.0
family: resources
form: kustomize (kubebuilder layout)
origin: own repository
cause: The manager sometimes needed more than its 100Mi limit at start-up; its average use was about 100Mi.
cure: Memory limit 300Mi and request 100Mi.
field: config/manager/manager.yaml resources.limits.memory
symptom: OOM kills and CrashLoopBackOff.
assumed: Cure is merge commit 6b87e807. CRDs and the main ClusterRole are left out.
written: model
labelled: model
