# Findings that are accepted for now. `opvitals baseline` rewrites this file and keeps its comments.
version: 1
findings:
  - rule: crd/not-upgraded
    path: nodes/us.yaml
    subject: Karpenter in values
    level: note
    values:
      crds.policy:
      version: 1.8.4
  - rule: leader-election/timings-fixed
    path: nodes/us.yaml
    subject: Karpenter in values
    level: warning
    reason: A small cluster
    values:
      election.enabled: true
  # Until the nodes are replaced.
  - rule: resources/requests-too-small
    path: nodes/us.yaml
    subject: Karpenter in values
    level: warning
    reason: A small cluster
    values:
      requests.cpu: 0.1
      requests.memory: 1073741824
