"""The copies of a CRD in an operator's repository."""

import pytest
from harness import program
from repository import change

RULE = "crd/copy-drifted"
SOURCE = "config/crd/bases/backups.yaml"
CHART = {"chart/Chart.yaml": {"apiVersion": "v2", "name": "backups", "version": "1.0.0"}}
OLD = """\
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
              properties:
                mode: {type: string, enum: [full]}
"""
NEW = OLD + "                keep: {type: integer}\n"


def templated(crd):
    labels = '  labels:\n    {{- include "labels" . | nindent 4 }}\nspec:\n  group'
    return "{{- if .Values.crds.enabled }}\n" + crd.replace("spec:\n  group", labels) + "{{- end }}\n"


@pytest.mark.parametrize(
    ("path", "level"),
    [
        ("chart/crds/backups.yaml", "warning"),
        ("chart/files/backups.yaml", "warning"),
        ("chart/templates/backups.yaml", "warning"),
        ("bundle/manifests/backups.yaml", "note"),
        ("dist/install.yaml", "note"),
        ("bundle/0.3.0/manifests/backups.yaml", ""),
        ("releases/operator-1.2.0.yaml", ""),
        ("test/upgrade/deploy/backups.yaml", ""),
        ("vendor/other/deploy/backups.yaml", ""),
        ("examples/manifests/backups.yaml", ""),
    ],
)
def test_only_what_is_shipped_is_a_copy(project, path, level):
    found = project.write(CHART | {SOURCE: NEW, path: OLD}).scan().of(RULE)
    assert [(each["path"], each["line"], each["level"]) for each in found] == [(path, 4, level)] * bool(level)


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (NEW, "lacks spec.keep,"),
        (OLD.replace("[full]", "[full, delta]"), "lacks the value delta of spec.mode,"),
        (OLD + "    - {name: v2, served: true}\n", "lacks the version v2,"),
        (OLD.replace("type: string", "type: string, description: How"), ""),
    ],
)
def test_a_template_is_read_without_helm(project, source, says):
    report = project.write(CHART | {SOURCE: source, "chart/templates/crd.yaml": templated(OLD)}).scan()
    assert [(each["line"], says in each["message"]) for each in report.of(RULE)] == [(5, True)] * bool(says)


def test_a_render_changes_nothing(project):
    program("helm")
    project.write(CHART | {SOURCE: NEW, "chart/crds/crd.yaml": OLD})
    assert project.scan("--render").problems == project.scan().problems == [f"{RULE} chart/crds/crd.yaml:4"]


def test_a_schema_that_a_helper_completes_is_undecided(project):
    copy = templated(OLD + '                {{- include "more" . | nindent 16 }}\n')
    report = project.write(CHART | {SOURCE: NEW, "chart/templates/crd.yaml": copy}).scan()
    assert (report.of(RULE), RULE in report.undecided) == ([], True)


def test_a_copy_that_keeps_unknown_fields_loses_nothing(project):
    copy = OLD + "              x-kubernetes-preserve-unknown-fields: true\n"
    assert project.write(CHART | {SOURCE: NEW, "chart/crds/crd.yaml": copy}).scan().of(RULE) == []


def test_only_source_code_has_copies_outside_its_folder(project):
    project.write(CHART | {f"operator/{SOURCE}": NEW, "chart/crds/crd.yaml": OLD})
    assert project.scan().of(RULE) == []
    assert project.write({"operator/go.mod": "module example.com/operator"}).scan().levels(RULE) == [(RULE, "warning")]


@pytest.mark.parametrize(("before", "blocks"), [(OLD, True), (NEW, False)])
def test_only_new_drift_blocks(project, before, blocks):
    report = change(project, CHART | {SOURCE: before, "chart/crds/crd.yaml": OLD}, {SOURCE: f"# Edited\n{NEW}"})
    assert report.levels(RULE) == [(RULE, "warning")] * blocks


def test_the_outermost_fields_are_named_first(project):
    old = OLD + "                job: {properties: {image: {type: string}}}\n"
    new = old.replace("{image:", "{affinity: {type: object}, image:") + "                keep: {type: integer}\n"
    [finding] = project.write(CHART | {SOURCE: new, "chart/crds/backups.yaml": old}).scan().of(RULE)
    assert "lacks spec.keep and spec.job.affinity," in finding["message"]


def test_a_copy_that_seems_newer_than_its_source_is_a_note(project):
    ahead = OLD + "".join(f"                {name}: {{type: string}}\n" for name in "abc")
    [finding] = project.write(CHART | {SOURCE: NEW, "chart/crds/backups.yaml": ahead}).scan().of(RULE)
    assert finding["level"] == "note"
    assert "seems to be the newer of the two, though it lacks spec.keep" in finding["message"]


def test_a_copy_may_leave_out_a_deprecated_version(project):
    source = OLD + "    - {name: v1beta1, served: true, deprecated: true}\n"
    assert project.write(CHART | {SOURCE: source, "chart/crds/backups.yaml": OLD}).scan().of(RULE) == []
