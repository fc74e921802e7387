"""What holds for the finding of any rule, tried on each rule's example."""

import re

import pytest
from repository import change

from opvitals.config import Config
from opvitals.rules.cases import case_files, cured_example
from opvitals.rules.load import ALWAYS_ON, load_pack


def is_seen_in_one_revision(rule):
    has_an_export = any(name.startswith(("observed", "installed")) for name in rule.example)
    return not rule.before and not has_an_export and rule.id not in (ALWAYS_ON, "input/unused-suppression")


def failing(rule):
    return case_files(rule, next(case for case in rule.cases if case["expect"] == "fail"))


def moved(files):
    """Into a folder, with the paths that start at the repository's root."""
    from_the_root = r"(\bpath: ['\"]?(?:\./)?)(?=[\w-])"
    kept = {
        name: text if "kustomization" in name else re.sub(from_the_root, r"\1moved/", text)
        for name, text in files.items()
    }
    return dict.fromkeys(files) | {f"moved/{name}": text for name, text in kept.items()}


RULES = list(filter(is_seen_in_one_revision, load_pack(Config(), []).rules))
every_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


@every_rule
def test_a_move_does_not_bring_it(project, rule):
    assert change(project, failing(rule), moved(failing(rule))).findings == []
    assert project.scan().of(rule.id)


@every_rule
def test_undoing_its_cure_brings_it(project, rule):
    assert change(project, cured_example(rule), failing(rule)).of(rule.id)


@every_rule
def test_a_baseline_accepts_it_when_its_lines_move(project, rule):
    assert project.write(failing(rule)).run("baseline").code == 0
    project.write({name: f"# A comment.\n{text}" for name, text in failing(rule).items() if name.endswith(".yaml")})
    assert project.scan().findings == []
