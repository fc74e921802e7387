title: A custom resource is in an API group in which its product does not have that kind
severity: warning
subject: resource
when: group.served
error_when: "group.source && !(group.first) && !(group.last)"
note_when: "!(group.source)"
at: group.written
message:
  - {text: "{name} is written in {group.written}, but {group.source} has that kind only in {group.served}.", when: group.source}
  - {text: "{name} is written in {group.written}, and today's {group.product} has that kind only in {group.served}.", when: "!(group.source)"}
  - {text: "{group.product} gave the old group up after {group.last}.", when: group.last}
  - {text: "On a later release,", when: "!(group.source)"}
  - {text: "it fails to apply, or if the old CRD was left behind, nothing acts on it.", when: "!(group.source)"}
  - {text: "It fails to apply, or if the old CRD was left behind, nothing acts on it.", when: group.source && group.last}
  - {text: "The files have {group.others} more in that group.", when: group.others}
  - {text: "{group.written} comes with {group.product} {group.first}.", when: group.first}
  - {text: 'Applying it fails with "no matches for kind".', when: "!(group.last)"}
cure:
  - {text: "When {group.product} is newer than {group.last}, change", when: "!(group.source)"}
  - {text: Change, when: group.source}
  - its apiVersion to {group.served}, and check its fields against that API.
  - {text: "Or upgrade {group.product} first.", when: group.first}
help: >-
  Only a product's own API groups count, past and present, so another project's kind of the same name is never meant. It
  is an error if the product never had the kind in that group, and a warning if another release has. It is a note if the
  product has given the group up, and nothing in view says which release you run. That note is given once for each group.
symptoms: ['no matches for kind', 'could not find \S+ for requested resource']
references: [https://github.com/loculus-project/loculus/issues/6289]
example: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: traefik}
  spec:
    source:
      repoURL: https://traefik.github.io/charts
      chart: traefik
      targetRevision: 34.0.0
  ---
  apiVersion: traefik.containo.us/v1alpha1
  kind: Middleware
  metadata: {name: compress}
cases:
  - {expect: fail, line: 10, level: warning, says: only in traefik.io/v1alpha1}
  - {expect: pass, edit: [traefik.containo.us, traefik.io]}
  - {expect: pass, edit: [34.0.0, 27.0.2]}
  - {expect: pass, edit: [34.0.0, 27.x]}
  - {expect: pass, edit: [traefik.containo.us, example.com]}
  - {expect: fail, level: warning, edit: [34.0.0, 99.0.0]}
  - {expect: fail, level: error, edit: [traefik.containo.us, hub.traefik.io]}
  - {expect: fail, level: note, says: gave the old group up after 2.11, edit: ["chart: traefik", "chart: shop"]}
