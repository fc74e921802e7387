source: https://github.com/spotahome/redis-operator/issues/645
controller: spotahome redis-operator (chart 3.3.0)
family: crd
form: helmfile
origin: user report
cause: With no version given, helmfile took chart 3.3.0, whose CRD file is not valid YAML.
cure: The chart is pinned to 3.2.9.
field: releases[].version (absent)
symptom: 'failed to install CRD crds/databases.spotahome.com_redisfailovers.yaml: error converting YAML to JSON'
assumed: The cure is the reporter's own workaround; the report gives both helmfiles.
written: model
labelled: model
