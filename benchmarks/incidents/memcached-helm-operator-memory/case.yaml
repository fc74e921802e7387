source: https://github.com/operator-framework/operator-sdk-samples/issues/156
controller: memcached-operator (Helm-based operator-sdk sample)
family: resources
form: kustomize (operator-sdk layout)
origin: own repository
cause: Under its 90Mi limit the manager was killed after reconciling at most one resource.
cure: Memory limit 256Mi; the reporter saw no more restarts.
field: config/manager/manager.yaml resources.limits.memory
symptom: 'Last State: Terminated, Reason: OOMKilled, Exit Code: 137'
assumed: The files follow commit 38ada10c, current at the time of the report. The reporter changed the Deployment; the cure is placed in its manifest. CRD and RBAC are left out.
written: model
labelled: model
