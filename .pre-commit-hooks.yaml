- id: opvitals
  name: opvitals
  description: Check the changed files, and what they affect, for causes of controller crash loops.
  entry: opvitals scan --context .
  language: python
  files: '(?i)(\.(ya?ml|json)(\.gotmpl)?|\.(tf|tofu|tfvars|tftpl|tfpl|tpl|tmpl|template|sh|bash)|(^|/)(Chart\.lock|Kustomization|terragrunt\.hcl))$'
  require_serial: true
  verbose: true

- id: opvitals-repo
  name: opvitals (whole repository)
  description: Check every file on every commit, which also sees deletions.
  entry: opvitals scan
  language: python
  pass_filenames: false
  always_run: true
  verbose: true

- id: opvitals-changes
  name: opvitals (changes)
  description: Block only the commit that makes a controller weaker. It sees deletions and needs no baseline.
  entry: opvitals scan --pre-commit
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
