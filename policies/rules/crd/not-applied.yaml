title: The cluster lacks a declared CRD, or holds an older form of it
severity: warning
subject: crd
when: "!applied && !has_controller && (!(installed.present) || installed.lacks)"
at: name
message:
  - {text: "{name} is declared here, but {installed.source} lacks it. A controller that watches it cannot start.", when: "!(installed.present)"}
  - {text: "{name} in {installed.source} is older than the one declared here, and lacks {installed.lacks}. The API server prunes or rejects what uses that.", when: installed.present}
  - {text: "helm upgrade does not apply a chart's crds/ folder.", when: in_folder}
cure: Apply this CRD (kubectl apply --server-side) before the controller is upgraded.
help: >-
  This needs no profile. It is quiet where a deployer in view applies the CRD on every upgrade, and where the export has
  no CRD of the same API group.
symptoms:
  - '\w\.[\w-]+\.[\w.-]+ "[^"]*" is invalid: '
  - 'request to convert CR from an invalid group/version'
  - 'no matches for kind|unknown field "|field not declared in schema'
  - 'the server could not find the requested resource'
cannot_see: Which CRDs the cluster holds. Export them with `kubectl get crd -o yaml > crds.yaml` and pass `--installed crds.yaml`.
references: [https://github.com/restatedev/restate-operator/issues/167]
example:
  crd.yaml: |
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
                  properties: {schedule: {type: string}, retention: {type: string}}
  cluster-crds.yaml: |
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
    status: {storedVersions: [v1]}
cases:
  - {expect: fail, line: 4, says: lacks spec.retention}
  - {expect: pass, edit: ["{schedule: {type: string}}", "{schedule: {type: string}, retention: {type: string}}"]}
  - {expect: fail, says: lacks it, edit: [backups.example.com, restores.example.com]}
  - {expect: pass, edit: [backups.example.com, backups.example.org]}
