import shutil

import pytest
import yaml
from harness import ROOT, deployment

EXAMPLE = ROOT / "examples/own-policies"
RULE = {
    "title": "t",
    "severity": "note",
    "subject": "controller",
    "when": "replicas > `1`",
    "message": "m",
    "help": "h",
}


def test_the_examples_pass_their_cases(project):
    assert project.run("test", EXAMPLE)[:2] == (0, "3 cases passed, 0 failed\n")


def test_own_rules_and_profiles_are_first_class(project):
    shutil.copytree(EXAMPLE, "ours")
    project.write({".opvitals.yaml": "version: 1\npolicies: [ours]"})
    assert set(project.scan().levels("")) == {
        ("platform/priority-class", "warning"),
        ("resources/requests-too-small", "warning"),
        ("probes/liveness-timeout-tight", "note"),
        ("leader-election/renew-deadline-short", "note"),
    }
    project.run("fix")
    assert yaml.safe_load(project.read("ours/values.yaml"))["env"] == {"LEASE_SECONDS": "60", "RENEW_SECONDS": "40"}
    assert "preempt" not in project.run("explain").out
    assert "platform-critical" in project.run("explain", "platform/priority-class").out


@pytest.mark.parametrize(
    ("change", "line", "says"),
    [
        ({"when": "replica > `1`"}, 4, "no fact replica. Did you mean replicas"),
        ({"when": "election.enabled == false"}, 4, "write `false` in backticks"),
        ({"when": 'name == "a"'}, 4, "single quotes"),
        ({"when": "!election.enabled"}, 4, "write !(a.b)"),
        ({"when": "requests.memory < '1Gi'"}, 4, "compares a number with a string"),
        ({"when": "version < '1.9.0'"}, 4, "compares a string"),
        ({"when": "lenght(name)"}, 4, "no function lenght()"),
        ({"when": "contains(name)"}, 4, "takes 2 arguments"),
        ({"when": "replicas >"}, 4, "Incomplete expression"),
        ({"when": "replicas > params.most"}, 4, "no fact params.most"),
        ({"message": "{nmae}"}, 5, "Did you mean name"),
        ({"at": "liveness.timout"}, 7, "liveness.timeout"),
        ({"fix": {"cpu": "`1`"}}, 8, "no fact cpu"),
        ({"symptoms": ["("]}, 8, "not a regular expression"),
        ({"sevrity": "note"}, 7, "Did you mean severity"),
        ({"subject": "pod"}, 3, "is not one of"),
    ],
)
def test_a_mistake_is_an_error_with_its_line(project, change, line, says):
    run = project.write({"p/rules/a/b.yaml": RULE | change}).run("scan", "--policies", "p")
    assert (run.code, run.out) == (2, "")
    assert run.err.startswith(f"opvitals: p/rules/a/b.yaml:{line}: ")
    assert says in run.err


def test_a_mistake_in_a_profile_is_an_error_with_its_line(project):
    text = (EXAMPLE / "profiles/tenant-operator.yaml").read_text()
    for old, new, says in [
        ("images:", "image:", "Did you mean images"),
        ("      manager:", "      manger:", "no component manger"),
    ]:
        run = project.write({"p/profiles/a.yaml": text.replace(old, new)}).run("scan", "--policies", "p")
        line = text[: text.index(old)].count("\n") + 1
        assert (run.code, f"p/profiles/a.yaml:{line}: " in run.err, says in run.err) == (2, True, True)


def test_a_failing_case_is_named(project):
    rule = RULE | {"example": deployment(), "cases": [{"expect": "fail"}, {"expect": "pass", "edit": ["nope", "x"]}]}
    run = project.write({"p/rules/a/b.yaml": rule}).run("test", "p")
    assert run.code == 1
    assert "a/b: expected fail, got pass" in run.out
    assert "does not contain 'nope'" in run.out


def test_a_rule_can_filter_raw_data_with_its_parameters(project):
    rule = RULE | {
        "params": {"banned": "DEBUG"},
        "when": "container.env[?name == params.banned]",
        "at": "container.env",
    }
    project.write({"p/rules/a/b.yaml": rule, "d.yaml": deployment("env: [{name: DEBUG}]")})
    assert [finding["line"] for finding in project.scan("d.yaml", "--policies", "p").of("a/b")] == [13]
