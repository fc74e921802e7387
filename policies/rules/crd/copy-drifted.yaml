title: A shipped copy of a CRD has drifted from its source
severity: warning
subject: copy
when: lacks || surplus
note_when: "ahead || form != 'chart'"
at: lacks
message:
  - {text: "The {form}'s copy of {name} lacks {lacks}, which {source} has. Where the copy is installed, the API server drops or refuses what it lacks.", when: "!ahead"}
  - {text: "The {form}'s copy of {name} has {surplus}, which {source} does not.", when: ahead}
  - {text: "It seems to be the newer of the two, though it lacks {lacks}.", when: ahead && lacks}
cure:
  - {text: "Find out which is the newer. If it is the copy, generate the source again (make manifests). If it is the source:", when: ahead}
  - {text: "Copy the CRD's spec from the source into the chart,", when: "form == 'chart'"}
  - {text: "Generate the bundle again (make bundle, in an operator-sdk project),", when: "form == 'bundle'"}
  - {text: "Generate this file again (make build-installer, in a kubebuilder project),", when: "form == 'installer'"}
  - {text: "before the next release."}
help: >-
  controller-gen writes an operator's CRDs to config/crd, but users install the copy in its chart, bundle or installer. With a
  stale copy their settings vanish, and so does the status that the controller writes. Bundles and installers are often
  generated only for a release, so there it is a note. Descriptions, earlier releases and test data are not compared.
symptoms: ['unknown field "', 'field not declared in schema']
references: [https://kubernetes.io/docs/tasks/extend-kubernetes/custom-resources/custom-resource-definitions/#field-pruning]
example:
  chart/Chart.yaml: "{apiVersion: v2, name: backups, version: 1.0.0}"
  chart/crds/backups.yaml: |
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
  config/crd/bases/example.com_backups.yaml: |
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
                  properties: {retention: {type: string}, schedule: {type: string}}
cases:
  - {expect: fail, line: 4, level: warning, says: lacks spec.retention}
  - {expect: pass, edit: ["{schedule: {type: string}}", "{retention: {type: string}, schedule: {type: string, description: When}}"]}
  - {expect: fail, level: note, says: has spec.schedule, edit: ["retention: {type: string}, schedule: {type: string}", ""]}
