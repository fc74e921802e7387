title: The input cannot be read
severity: error
subject: input
when: problem == 'unreadable'
message: "This could not be read, so it was not checked: {cause}."
help: >-
  A check that passes on a file it could not read is worse than none. The other documents and files are still judged,
  and the exit code is 2. This rule cannot be switched off or accepted; exclude the file in the configuration if it is
  meant to be broken.
example: |
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: backup-operator
     namespace: backup
cases:
  - {expect: fail, line: 5}
  - {expect: pass, edit: ["   namespace", "  namespace"]}
