import json

import pytest
from harness import AWX, deployment

SMALL = "resources/requests-too-small"
UNUSED = "input/unused-suppression"
BASELINE = ".opvitals-baseline.yaml"


def starved(cpu="50m", comment=""):
    return deployment(f"resources:\n  requests:\n    memory: 1Gi\n{comment}    cpu: {cpu}")


def test_a_baseline_survives_moved_lines_and_better_values_but_not_worse_ones(project):
    assert project.write({"a.yaml": starved()}).run("baseline")[:2] == (0, f"Accepted 1 finding in {BASELINE}.\n")
    for text, code in [("# moved\n\n" + starved(), 0), (starved("80m"), 0), (starved("10m"), 1)]:
        report = project.write({"a.yaml": text}).scan()
        assert (report.code, report.summary["suppressed"]) == (code, 1 - code)
        assert report.of(UNUSED) == []


def test_a_new_file_is_not_covered_and_a_cured_entry_is_reported(project):
    project.write({"a.yaml": starved()}).run("baseline")
    report = project.write({"a.yaml": starved(1), "b.yaml": starved()}).scan()
    assert [(f["rule"], f["path"]) for f in report.findings] == [(UNUSED, BASELINE), (SMALL, "b.yaml")]
    assert project.scan("b.yaml").of(UNUSED) == []


def test_rewriting_keeps_comments_reasons_and_other_files_entries(project):
    project.write({"a.yaml": starved(), "b.yaml": starved()}).run("baseline")
    text = project.read(BASELINE).replace(
        "    path: a.yaml\n", "    path: a.yaml # until the move\n    reason: tiny cluster\n"
    )
    project.write({BASELINE: text, "a.yaml": starved("10m")}).run("baseline", "a.yaml")
    assert project.read(BASELINE) == text.replace("0.05", "0.01", 1)
    project.write({"a.yaml": starved(1), "b.yaml": starved(1)}).run("baseline")
    assert project.scan().findings == []


def test_no_baseline_is_written_from_unreadable_input(project):
    assert project.write({"a.yaml": "a: ["}).run("baseline").code == 2
    assert not (project.folder / BASELINE).exists()


@pytest.mark.parametrize(
    "text",
    [
        starved(f"50m  # opvitals: ignore[{SMALL}] tiny cluster"),
        starved(comment="    # opvitals: ignore[probes/*, resources] tiny cluster\n    # until June\n"),
        starved().replace("  resources:", "  # opvitals: ignore[resources] tiny cluster\n          resources:"),
        starved().replace("metadata:", f"metadata:\n  annotations: {{opvitals/ignore: {SMALL}}}"),
    ],
)
def test_comments_and_annotations(project, text):
    report = project.write({"a.yaml": text}).scan()
    assert (report.findings, report.summary["suppressed"]) == ([], 1)
    assert json.loads(project.run("scan", "--format", "sarif").out)["runs"][0]["results"] == []
    assert [f["rule"] for f in project.write({"a.yaml": text.replace("50m", "1")}).scan().findings] == [UNUSED]


def test_a_comment_for_another_rule_accepts_nothing(project):
    report = project.write({"a.yaml": starved("50m # opvitals: ignore[probes]")}).scan()
    assert [finding["rule"] for finding in report.findings] == [SMALL, UNUSED]


@pytest.mark.parametrize(
    ("entry", "rules"),
    [
        ({"rule": SMALL}, []),
        ({"paths": ["vendor/"], "controller": "backup-*", "expires": "2999-01-01"}, []),
        ({"rule": SMALL, "paths": ["other/"]}, [UNUSED, SMALL]),
        ({"controller": "other"}, [UNUSED, SMALL]),
        ({"rule": SMALL, "expires": "2020-01-01"}, [UNUSED, SMALL]),
    ],
)
def test_entries_in_the_configuration(project, entry, rules):
    project.write(
        {"vendor/a.yaml": starved(), ".opvitals.yaml": {"version": 1, "ignore": [entry | {"reason": "vendored"}]}}
    )
    assert [finding["rule"] for finding in project.scan().findings] == rules


def test_unreadable_input_cannot_be_accepted_only_excluded(project):
    config = {"version": 1, "rules": {"input": "off"}, "ignore": [{"rule": "*", "reason": "r"}]}
    assert project.write({"a.yaml": "a: [", ".opvitals.yaml": config}).scan().code == 2
    assert project.write({".opvitals.yaml": {"version": 1, "exclude": ["a.*"]}}).scan("a.yaml").code == 0


@pytest.mark.parametrize(
    ("config", "levels"),
    [
        ("rules: {resources: off}", []),
        ("select: [probes]", []),
        (f"rules: {{{SMALL}: error}}", ["error"]),
        (f"rules: {{{SMALL}: {{params: {{cpu: 50m}}}}}}", []),
        ("controllers: [{match: awx-operator, floor: {cpu: 20m}}]", []),
        ("controllers: [{match: other, floor: {cpu: 20m}}]", ["warning"]),
    ],
)
def test_configuration_changes_rules(project, config, levels):
    project.write(
        {
            "a.yaml": starved().replace("example.com/backup-operator:1.4.0", AWX),
            ".opvitals.yaml": f"version: 1\n{config}",
        }
    )
    assert [finding["level"] for finding in project.scan().findings] == levels


def test_configuration_binds_values_to_a_chart(project):
    config = {"version": 1, "charts": [{"paths": ["nodes/*.yaml"], "chart": "karpenter@1.7.1"}]}
    assert project.write({"nodes/eu.yaml": "replicas: 2", ".opvitals.yaml": config}).facts()["version"] == "1.7.1"


@pytest.mark.parametrize(
    ("config", "says"),
    [
        ("version: 1\nexlude: []", ":2: unknown key exlude. Did you mean exclude?"),
        ("version: 2", ":1: version: 2 is not valid here. This release reads format version 1."),
        ("exclude: []", ":1: 'version' is a required property"),
        (
            "version: 1\nrules:\n  probes/liveness-timeout: off",
            ":3: there is no rule probes/liveness-timeout. Did you mean",
        ),
        (
            f"version: 1\nrules:\n  {SMALL}:\n    params: {{cpus: 1}}",
            ":4: resources/requests-too-small has no parameter cpus",
        ),
        (f"version: 1\nrules:\n  {SMALL}:\n    params: {{cpu: lots}}", ":4: cpu must be a value such as 100m"),
        ("version: 1\nignore:\n  - rule: probes", ":3: ignore[0]: 'reason' is a required property"),
        ("version: 1\nrules: [", ":2: "),
    ],
)
def test_a_mistake_in_the_configuration_is_exit_2_with_its_line(project, config, says):
    run = project.write({".opvitals.yaml": config}).run("scan")
    assert run.code == 2
    assert run.err.startswith(f"opvitals: .opvitals.yaml{says}")
