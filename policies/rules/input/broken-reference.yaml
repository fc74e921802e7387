title: A file refers to something that cannot be followed
severity: warning
subject: input
when: problem == 'broken-reference'
message: "{cause}. What depends on it could not be checked."
cure: Correct the path, or remove the reference.
help: >-
  A kustomization, a release or an Application names a file that is missing, lies outside the repository, or leads
  back to itself. The deployer would most likely fail on it too. Nothing outside the repository is read.
  In a folder such as templates/, skeleton/ or archive/ that nothing else refers to, it is a note.
  It is undecided if no deployer in view needs the missing file and a script may write it: git ignores it, or it is
  the base of a ClusterServiceVersion.
example:
  kustomization.yaml: |
    resources:
      - namespace.yml
  namespace.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: backup}
cases:
  - {expect: fail, line: 2}
  - {expect: pass, edit: [namespace.yml, namespace.yaml]}
