- id: opvitals
  name: opvitals
  description: Check the changed files, and what they affect, for causes of controller crash loops.
  entry: opvitals scan --context .
  language: python
  files: '(?i)(\.(ya?ml|json)(\.gotmpl)?|(^|/)(Chart\.lock|Kustomization|templates/_[^/]*\.tpl))$'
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
