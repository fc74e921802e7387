"""Against public incidents, each rebuilt (by a model) as a broken and a fixed input in ../shared."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml
from harness import COMMAND, MEMORY_SIZES, ROOT, shared_cases

# No general rule tells their broken side from their fixed one; docs/accuracy.md says why.
BEYOND_A_RULE = ("crossplane", "flux-operator", "istio", "mpi-operator", "opensearch")


def score(shared, *folders):
    environment = {**os.environ, "OPVITALS": shlex.join(COMMAND)}
    command = [sys.executable, shared / "incidents/score", *folders]
    return subprocess.run(command, capture_output=True, text=True, env=environment).stdout


def test_the_score(shared):
    told = score(shared)
    assert "founding: 7 of 7 caught" in told
    assert [name for name in re.findall(r"MISSED  (\S+):", told) if not name.startswith(BEYOND_A_RULE)] == []


def test_the_scores_of_the_wider_cases_are_those_in_the_docs(shared):
    told = score(shared, shared / "incidents/wider", ROOT / "benchmarks/incidents")
    assert re.findall(r"(\d+) of (\d+) caught, (\d+) more", told) == [("11", "23", "3"), ("7", "26", "0")]


@pytest.mark.parametrize("log", shared_cases("incidents/founding/*/symptoms.log"))
def test_each_log_leads_to_its_cases_findings(project, shared, log):
    case = (shared / log).parent
    broken, fixed = (
        {problem.split()[0] for problem in project.scan(case / side).problems} for side in ("broken", "fixed")
    )
    shown = set(
        re.findall(r"(?:warning|error) (\S+/\S+)$", project.run("diagnose", shared / log, case / "broken").out, re.M)
    )
    assert shown >= broken - fixed != set()


@pytest.mark.parametrize("case", shared_cases("incidents/founding/00[012]-*/case.yaml"))
def test_fix_cures_the_founding_cases(project, shared, case):
    (original,) = (shared / case).with_name("broken").iterdir()
    shutil.copyfile(original, original.name)
    product, version = yaml.safe_load((shared / case).read_text())["controller"].rsplit(" ", 1)
    chart = ("--chart", f"karpenter@{version}" if product == "Karpenter" else "awx-operator@3.2.1")
    run = project.write({".opvitals.yaml": MEMORY_SIZES}).run("fix", *chart)
    if original.name == "rendered.yaml":
        assert (project.read(original.name), "rendered output" in run.out) == (original.read_text(), True)
    else:
        assert project.scan(*chart).problems == []
        changed = set(original.read_text().splitlines()) - set(project.read(original.name).splitlines())
        assert {line.split(":")[0].strip() for line in changed} <= {"cpu", "memory"}
