source: https://github.com/cert-manager/cert-manager/issues/5061
controller: cert-manager cainjector 1.2.0
family: leader-election
form: Helm values and install script
origin: user report
cause: The chart keeps its election lock in kube-system, where GKE Autopilot refuses writes, so the cainjector never led and the webhook got no CA bundle.
cure: global.leaderElection.namespace set to cert-manager.
field: values global.leaderElection.namespace (absent)
symptom: 'error initially creating leader election record: configmaps is forbidden ... GKEAutopilot authz: the namespace "kube-system" is managed'
assumed: The reporter installed with Helm on GKE Autopilot and shows no files; the script and installCRDs are assumed. Pull request 937 of cert-manager/website documents the same cure.
written: model
labelled: model
