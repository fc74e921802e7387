source: https://github.com/ionfury/homelab/pull/453
controller: descheduler v0.34.0
family: upgrade
form: Flux Operator ResourceSet with values in a generated ConfigMap
origin: user repository
cause: A values change added defaultConstraints to a plugin, a field that the strict policy decoder of this version rejects.
cure: The field is removed.
field: values deschedulerPolicy.profiles[].pluginConfig[].args.defaultConstraints
symptom: Both replicas in CrashLoopBackOff, 388 restarts in 33 hours.
assumed: Cure is commit e9c13ea8. The release upgrade changed values only and not the version; upgrade is the nearest family. The other releases and plugins are left out.
written: model
labelled: model
