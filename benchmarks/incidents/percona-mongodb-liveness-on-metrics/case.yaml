source: https://github.com/percona/percona-server-mongodb-operator/issues/2362
controller: percona-server-mongodb-operator 1.22.0
family: probes
form: plain manifest bundle
origin: own repository
cause: The liveness probe asked the metrics endpoint, which by the report answers only once the manager has started and leads; the health server is on 8081.
cure: Liveness on /healthz and a new readiness probe on /readyz, both on a declared port 8081.
field: deploy/cw-bundle.yaml livenessProbe.httpGet
symptom: 'Liveness probe failed: connection refused, then context deadline exceeded; SIGTERM after about 16s.'
assumed: Cure is commit d2913c1e (pull request 2419), made on the main branch and applied here to the 1.22.0 manifest. CRDs and most RBAC rules are left out.
written: model
labelled: model
