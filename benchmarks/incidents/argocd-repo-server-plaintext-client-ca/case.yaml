source: https://github.com/siutsin/otaru/pull/3038
controller: Argo CD repo-server v3.5.0
family: upgrade
form: wrapper Helm chart with a dependency
origin: user repository
cause: From chart 10.2.3 the repo-server has a default client CA path, which it refuses together with disabled TLS.
cure: repoServer.extraArgs clears --client-ca-path.
field: values configs.params reposerver.disable.tls; repoServer.extraArgs (absent)
symptom: Every new repo-server pod is in CrashLoopBackOff.
assumed: The failure is described in commit d02cabd6, a rollback. The lasting cure, dfdda480, was made on chart 10.3.2 and is applied here to 10.2.3; an environment variable tried in between did not work and is left out, as are unrelated values.
written: model
labelled: model
bump: 10.2.2 -> 10.2.3
