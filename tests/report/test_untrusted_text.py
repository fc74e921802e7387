"""Text from a file must not become an escape sequence or a command to a CI runner."""

import json
import re

import pytest
from harness import deployment, helm_release

HOSTILE = json.dumps("x\x1b[2J\n::warning::marker\r::stop-commands::a ##[error]b ##vso[task.complete]c")
RULE = "title: t\nseverity: warning\nsubject: controller\nwhen: name\nmessage: m\nhelp: h\n"
SOURCE = f"chart: karpenter\n      sourceRef: {{kind: HelmRepository, name: {HOSTILE}}}"


def assert_harmless(run):
    text = run.out + run.err
    assert "marker" in text
    assert not re.search(r"[\x1b\r]|^\s*::(warning::marker|stop-commands)|##(vso)?\[", text, re.M), text


@pytest.mark.parametrize("form", ["text", "markdown", "github"])
@pytest.mark.parametrize(
    "files",
    [
        {"r.yaml": helm_release("values: {replicas: 3}", version="0.1.0").replace("chart: karpenter", SOURCE)},
        {"d.yaml": deployment(f"resources: {{requests: {{cpu: {HOSTILE}}}}}")},
        {"d.yaml": deployment("args: [--leader-elect]", name=HOSTILE)},
        {"kustomization.yaml": f"resources: [{HOSTILE}]"},
        {"d.yaml": deployment(f"{HOSTILE}: 1\n{HOSTILE}: 2")},
    ],
    ids=["repository", "quantity", "name", "reference", "duplicate key"],
)
def test_a_report_defuses_what_it_quotes(project, files, form):
    assert_harmless(project.write(files).run("scan", "-v", "--format", form))


def test_the_inventory_defuses_a_name(project):
    assert_harmless(project.write({"d.yaml": deployment("args: [--leader-elect]", name=HOSTILE)}).run("inventory"))


@pytest.mark.parametrize(
    "files",
    [
        {".opvitals.yaml": f"version: 1\n{HOSTILE}: true"},
        {".opvitals.yaml": f"version: 1\nrules: {{{HOSTILE}: {{}}}}"},
        {".opvitals.yaml": f"version: 1\npolicies: [{HOSTILE}]"},
        {".opvitals.yaml": "version: 1\npolicies: [p]", "p/rules/a/b.yaml": f"{RULE}at: {HOSTILE}"},
        {".opvitals.yaml": "version: 1\npolicies: [p]", "p/profiles/a.yaml": f"{HOSTILE}: 1"},
    ],
    ids=["key", "rule id", "folder", "rule", "profile"],
)
def test_an_error_defuses_what_it_quotes(project, files):
    run = project.write(files | {"d.yaml": deployment()}).run("scan")
    assert run.code == 2
    assert_harmless(run)


def test_explain_defuses_a_rules_own_words(project):
    project.write({"p/rules/a/b.yaml": RULE.replace("help: h", f"help: {HOSTILE}\nreferences: [{HOSTILE}]")})
    assert_harmless(project.run("explain", "a/b", "--policies", "p"))


def test_diagnose_defuses_the_line_that_it_quotes(project):
    assert_harmless(project.run("diagnose", "-", stdin="leader election lost \x1b[2J\r::warning::marker ##[error]b"))
