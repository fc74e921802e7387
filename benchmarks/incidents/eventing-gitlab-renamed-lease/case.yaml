source: https://github.com/knative-extensions/eventing-gitlab/pull/73
controller: Knative GitLab source controller
family: leader-election
form: plain manifests (ko)
origin: own repository
cause: The lease name derives from the Go package, which was renamed, while the ClusterRole still allowed only the old name.
cure: resourceNames holds the new lease name.
field: config/201-clusterrole.yaml leases resourceNames
symptom: error retrieving resource lock knative-sources/gitlab-controller.knative.dev-eventing-gitlab-pkg-reconciler-source.reconciler.00-of-01 ... cannot get resource "leases"
assumed: Cure is commit 743f585b. The webhook, the CRDs and unrelated rules are left out.
written: model
labelled: model
