source: https://github.com/ray-project/kuberay/pull/169
controller: KubeRay operator (nightly, March 2022)
family: leader-election
form: kustomize (kubebuilder layout)
origin: own repository
cause: The binary elects a leader by default and needs a lease, but its roles covered only the ConfigMap lock.
cure: The ClusterRole gains create, get, list and update on leases.
field: config/rbac/role.yaml rules
symptom: cannot get resource "leases" in API group "coordination.k8s.io"
assumed: Cure is commit d8f07923, whose only other change is the matching code generator marker. The CRD and unrelated rules are left out.
written: model
labelled: model
