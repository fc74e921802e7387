title: The image tag is of another minor release than the chart's CRDs
severity: warning
subject: installation
when: crds.own && (crds.older || crds.newer)
error_when: crds.effect || (crds.unserved && !(crds.presumed))
note_when: "(!(crds.older) || crds.presumed) && !(crds.unserved)"
at: version
message:
  - "The image tag runs {name} {version}, but {crds.source} brings the CRDs of {crds.release}."
  - {text: "{crds.effect}", when: crds.effect}
  - {text: "They do not serve {crds.unserved}.", when: crds.unserved && !(crds.effect)}
  - {text: "The API server prunes or rejects what is new in {crds.older}.", when: crds.older && !(crds.effect) && !(crds.unserved)}
cure: Change the chart's version instead of the tag, so that the CRDs and RBAC move with the image.
help: >-
  A chart's CRDs belong to the chart's own release. An older tag under newer CRDs is a note, unless they no longer serve
  what it needs. So is a newer tag, for a product whose CRDs are known from its chart alone.
symptoms:
  - '\w\.[\w-]+\.[\w.-]+ "[^"]*" is invalid: '
  - 'request to convert CR from an invalid group/version'
  - 'no matches for kind|unknown field "|field not declared in schema'
example: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: karpenter}
  spec:
    source:
      repoURL: public.ecr.aws/karpenter
      chart: karpenter
      targetRevision: 1.7.0
      helm:
        valuesObject:
          controller:
            image:
              tag: 1.8.0
              digest: ""
cases:
  - {expect: fail, line: 13, level: warning}
  - {expect: pass, edit: [1.7.0, 1.8.0]}
  - {expect: pass, edit: ["tag: 1.8.0", "tag: 1.7.1"]}
  - {expect: fail, level: note, edit: ["tag: 1.8.0", "tag: 1.6.0"]}
