"""What is learned about locks and roles, beside what Helm renders."""

import shutil
from pathlib import Path

import pytest
import yaml
from harness import helm_release, program
from idioms import chart

from opvitals.knowledge import learned
from opvitals.syntax.datafile import BUILT_IN

RULE = "leader-election/lock-forbidden"
DEFAULTS = {"rbac": {"create": True, "more": []}, "election": {"enabled": False, "namespace": ""}, "args": []}
DEPLOYMENT = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-operator
spec:
  template:
    spec:
      serviceAccountName: {{ .Release.Name }}
      containers:
        - name: manager
          image: example.com/acme/widget-operator:2.0.0
          args:
            - --verbose
            {{- if .Values.election.enabled }}
            - --leader-elect
            {{- end }}
            {{- range .Values.args }}
            - {{ . }}
            {{- end }}
"""
ROLES = """\
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Release.Name }}
{{- if .Values.rbac.create }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: lock
  namespace: {{ .Values.election.namespace | default .Release.Namespace }}
rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
  {{- if .Values.election.enabled }}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, update], resourceNames: [{{ .Release.Name }}]}
  {{- end }}
  {{- range .Values.rbac.more }}
  - {{ toJson . }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: lock
  namespace: {{ .Values.election.namespace | default .Release.Namespace }}
roleRef: {kind: Role, name: lock}
subjects: [{kind: ServiceAccount, name: {{ .Release.Name }}, namespace: {{ .Release.Namespace }}}]
{{- end }}
"""
ON = {"election": {"enabled": True}}
ALL_RIGHTS = {"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}
TRIED = [
    (ON, "quiet"),
    ({"args": ["--leader-elect"]}, "fail"),
    ({"args": ["--leader-elect"], "rbac": {"create": False}}, "quiet"),
    ({"args": ["--leader-elect"], "rbac": {"more": [ALL_RIGHTS]}}, "undecided"),
    (ON | {"args": ["--leader-election-id=shop"]}, "quiet"),
    (ON | {"args": ["--leader-election-id=widget"]}, "fail"),
    (ON | {"args": ["--leader-election-namespace=home"]}, "quiet"),
    (ON | {"args": ["--leader-election-namespace=away"]}, "fail"),
    ({"election": {"enabled": True, "namespace": "away"}, "args": ["--leader-election-namespace=away"]}, "quiet"),
]


def verdict(report):
    return "fail" if report.of(RULE) else "undecided" if RULE in report.undecided else "quiet"


def release(values, name="widget", version="1.0.0"):
    spec = yaml.safe_dump({"releaseName": "shop", "targetNamespace": "home", "values": values})
    return helm_release(spec, name, version)


def test_the_roles_of_a_learned_chart_follow_its_values_and_its_release(project):
    program("helm")
    project.write(chart(DEFAULTS, DEPLOYMENT, files={"templates/roles.yaml": ROLES}))
    assert ".opvitals/leases/widget.json" in project.run("learn", "chart").out
    shutil.rmtree("chart")
    found = [verdict(project.write({"release.yaml": release(values)}).scan()) for values, _ in TRIED]
    assert found == [expected for _, expected in TRIED]


def built_in_tables():
    return sorted(Path(BUILT_IN, learned.LEASES).glob("*.json"))


@pytest.mark.parametrize("path", built_in_tables(), ids=lambda path: path.stem)
def test_no_built_in_chart_forbids_its_own_lock_as_it_ships(project, path):
    changing = [number for number, change in learned.read_own(str(path))["releases"].items() if change]
    project.write({"releases.yaml": "---\n".join(release({}, path.stem, number) for number in changing)})
    assert verdict(project.scan()) == "quiet"
