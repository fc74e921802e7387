source: https://github.com/jetstack/version-checker/issues/140
controller: version-checker v0.3.2
family: upgrade
form: Helm chart
origin: own repository
cause: The Deployment's selector included the chart and application version labels, so each upgrade changed an immutable field.
cure: The selector holds only the name and instance labels.
field: templates/deployment.yaml spec.selector.matchLabels
symptom: 'UPGRADE FAILED: cannot patch "version-checker" with kind Deployment ... spec.selector ... field is immutable'
assumed: Cure is commit 8473f864 (pull request 141), made at v0.5.2; the templates follow that commit and carry the version of the report. The Service, RBAC, probes and registry credentials are left out.
written: model
labelled: model
bump: v0.3.1 -> v0.3.2
