title: A custom resource has a field that its CRD does not know
severity: warning
subject: field
when: field.path
at: field.path
message:
  - "{name} sets {field.path}, which its CRD from {crd.source} does not know."
  - {text: "The field comes with {field.added_in}.", when: field.added_in}
  - {text: "The field was dropped in {field.dropped_in}.", when: field.dropped_in}
  - The API server drops the field, or with kubectl and server-side apply rejects the object.
  - {text: "If the cluster still has an older CRD, it is stored and has no effect.", when: field.dropped_in && crd.in_folder}
cure:
  - {text: "{field.hint} Otherwise,", when: field.hint}
  - {text: "upgrade the CRD first if the field is new, or remove it.", when: field.hint}
  - {text: "Upgrade to {field.added_in} first, with its CRDs, or remove the field.", when: field.added_in}
  - {text: "Remove it. The release notes of {field.dropped_in} may name what replaces it.", when: field.dropped_in}
  - text: Upgrade the CRD first if the field is new; otherwise move or remove it.
    when: "!(field.hint) && !(field.added_in) && !(field.dropped_in)"
help: >-
  A structural schema prunes every field that it does not list, except under x-kubernetes-preserve-unknown-fields,
  additionalProperties and an embedded resource's metadata. The setting is lost without an error in the controller's log.
  With no CRD file in view, a known chart's version tells the fields that it has dropped or does not have yet, but not a misspelt one.
symptoms: ['unknown field "', 'field not declared in schema']
references: [https://github.com/restatedev/restate-operator/issues/167]
example: |
  apiVersion: example.com/v1
  kind: Backup
  metadata: {name: nightly}
  spec:
    schedule: daily
    retention: 30d
  ---
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: backups.example.com
  spec:
    group: example.com
    names: {kind: Backup, plural: backups}
    versions:
      - name: v1
        served: true
        schema:
          openAPIV3Schema:
            properties:
              spec:
                properties: {schedule: {type: string}}
cases:
  - {expect: fail, line: 6}
  - {expect: pass, edit: ["{schedule: {type: string}}", "{schedule: {type: string}, retention: {type: string}}"]}
  - {expect: pass, edit: ["properties: {schedule", "x-kubernetes-preserve-unknown-fields: true\n              properties: {schedule"]}
  - {expect: fail, says: "Did you mean schedule?", edit: [retention, schedul]}
