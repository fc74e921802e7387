import json
import os
import subprocess

import pytest
from harness import deployment, helm_release, karpenter, program
from jsonschema import Draft4Validator

from opvitals.report import sarif

STARVED = deployment("resources: {requests: {cpu: 10m, memory: 1Gi}}")
REPOSITORY = {
    "équipe 1/a,b.yaml": STARVED,
    "k/k.yaml": karpenter("1.1.0"),
    "k/[c].yaml": helm_release(chart="karpenter-crd", version="1.0.8"),
    "broken.yaml": "a: {b: [}",
    "empty-values.yaml": "{}",
}


def log_of(project, *arguments, stdin=""):
    return json.loads(project.run("scan", "--format", "sarif", *arguments, stdin=stdin).out)


def uris(log):
    return [
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in log["runs"][0]["results"]
    ]


def test_sarif_meets_its_schema(project, shared):
    validator = Draft4Validator(json.loads((shared / "schemas/sarif-2.1.0.json").read_text()))
    validator.validate(log_of(project))
    validator.validate(log_of(project.write(REPOSITORY), ".", "-", stdin=STARVED))


def test_sarif_passes_the_multitool_with_githubs_rules(project):
    def errors():
        command = [program("sarif-multitool"), "validate", "out.sarif", "--rule-kind", "Gh", "-o", "verdict.sarif"]
        environment = {**os.environ, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
        subprocess.run([*command, "--log", "ForceOverwrite"], check=True, capture_output=True, env=environment)
        return [
            result
            for result in json.loads(project.read("verdict.sarif"))["runs"][0]["results"]
            if result.get("level") == "error"
        ]

    log = log_of(project.write(REPOSITORY), ".", "-", stdin=STARVED)
    project.write({"out.sarif": json.dumps(log)})
    assert errors() == []
    # It exits 0 whatever it finds, so this shows that its verdict is really read.
    del log["runs"][0]["results"][0]["locations"]
    project.write({"out.sarif": json.dumps(log)})
    assert errors()


def test_sarif_has_what_github_needs(project):
    (run,) = log_of(project.write(REPOSITORY))["runs"]
    assert (run["columnKind"], "automationDetails" in run) == ("unicodeCodePoints", False)
    assert run["invocations"][0]["executionSuccessful"] is False
    for rule in run["tool"]["driver"]["rules"]:
        assert rule["shortDescription"]["text"] and 0 < len(rule["fullDescription"]["text"]) <= 1024
        assert rule["help"]["text"] and rule["help"]["markdown"] and "security-severity" not in rule["properties"]
    for result in run["results"]:
        region = result["locations"][0]["physicalLocation"]["region"]
        assert region["startLine"] == region["endLine"] >= 1 <= region["startColumn"] < region["endColumn"]
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
        assert list(result["partialFingerprints"]) == ["opvitals/v1"]
        assert "{" not in result["message"]["text"].replace("{{", "")
    skew = next(result for result in run["results"] if result["ruleId"] == "crd/older-than-controller")
    assert skew["message"]["text"].endswith(r"See [k/\[c\].yaml:7](1).")
    assert skew["relatedLocations"][0]["id"] == 1


def test_sarif_paths_are_from_the_repository_root(project, monkeypatch):
    project.write({"équipe 1/a.yaml": STARVED})
    monkeypatch.chdir("équipe 1")
    assert uris(log_of(project)) == ["%C3%A9quipe%201/a.yaml"]
    assert uris(log_of(project, "-", stdin=STARVED)) == ["stdin"]
    assert uris(log_of(project, "-", "--stdin-name", "../chart/values.yaml", stdin=STARVED)) == ["chart/values.yaml"]


def test_sarif_past_the_limits_keeps_the_worst_and_says_so(project, monkeypatch):
    monkeypatch.setattr(sarif, "MAX_RESULTS", 2)
    (run,) = log_of(project.write(REPOSITORY))["runs"]
    assert [result["level"] for result in run["results"]] == ["error", "error"]
    assert "2 findings, none above warning, were left out" in json.dumps(run["invocations"])


def test_gitlab_fingerprints_are_unique_and_survive_moved_lines(project):
    def entries(text):
        return json.loads(project.write({"a.yaml": text}).run("scan", "--format", "gitlab").out)

    first, moved = entries(f"{STARVED}---\n{STARVED}"), entries(f"# moved\n{STARVED}---\n{STARVED}")
    assert [each["fingerprint"] for each in first] == [each["fingerprint"] for each in moved]
    assert first[0]["fingerprint"] != first[1]["fingerprint"]
    assert (moved[0]["severity"], moved[0]["location"]) == ("major", {"path": "a.yaml", "lines": {"begin": 14}})


def test_github_commands_are_escaped_and_worst_first(project):
    lines = project.write(REPOSITORY).run("scan", "--format", "github").out.splitlines()
    assert [line.split()[0] for line in lines[:4]] == ["::error", "::error", "::warning", "::notice"]
    assert lines[2].startswith(
        "::warning file=équipe 1/a%2Cb.yaml,line=13,endLine=13,col=34,endColumn=42,title=resources/"
    )
    assert "4 findings" in lines[-1]


def test_the_text_report(project):
    assert project.write({"a.yaml": STARVED, "ci.yaml": "on: push"}).run("scan").out.splitlines() == [
        "backup-operator 1.4.0 (Deployment)",
        "  a.yaml:13:34: warning resources/requests-too-small",
        "    13 | resources: {requests: {cpu: 10m, memory: 1Gi}}",
        "    backup-operator requests 10m CPU, under the 100m that is its floor. On a busy node it may get little more CPU "
        "than that, and miss its probes and lease renewals. The threshold is ours.",
        "    Cure: Set resources.requests.cpu to 100m.",
        "",
        "1 file, 1 controller: 1 finding (1 warning), 14 passed, 0 undecided, 1 file skipped (-v lists them)",
    ]
    assert "ci.yaml: not about Kubernetes" in project.run("scan", "-v").out


@pytest.mark.parametrize("command", ["scan", "inventory"])
def test_json_reports_carry_a_version(project, command):
    assert json.loads(project.run(command, "--format", "json").out)["version"] == 1
