source: https://github.com/external-secrets/external-secrets/pull/136
controller: external-secrets 0.1.0
family: leader-election
form: Helm chart
origin: own repository
cause: The election Role allowed get, update and patch on leases but not create, so leader election could not work.
cure: The verb create is added.
field: templates/rbac.yaml leases verbs
assumed: Cure is merge commit 4e2cb0f4; the report quotes no log. leaderElect is false by default and is set to true here, as the failure requires. Helpers, CRDs and the main ClusterRole are left out.
written: model
labelled: model
