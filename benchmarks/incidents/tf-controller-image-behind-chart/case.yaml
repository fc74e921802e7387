source: https://github.com/flux-iac/tofu-controller/issues/732
controller: tf-controller (chart 0.15.0, image v0.14.0)
family: upgrade
form: Flux HelmRelease
origin: user report
cause: The chart was upgraded while the values kept both images at v0.14.0, which lacks a flag that the new chart passes.
cure: Both image tags set to v0.15.0.
field: values image.tag, runner.image.tag
symptom: 'unknown flag: --allow-break-the-glass'
assumed: The reporter accepts the maintainer's diagnosis as their own mistake, and had confirmed that going back to 0.12.0 worked. The report gives only the versions; the source and release follow the project's example at v0.15.0.
written: model
labelled: model
bump: 0.12.0 -> 0.15.0
