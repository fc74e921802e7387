"""The GitHub action's script, run as a runner does. It installs the package, so it needs a package index."""

import json
import os
import re
import shutil
import subprocess
import sys
from typing import NamedTuple

import pytest
import yaml
from harness import ROOT, deployment, program
from repository import commit, environment

pytestmark = pytest.mark.xdist_group("action")
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
(STEP,) = ACTION["runs"]["steps"]
# It makes an environment that borrows the one of the tests, since an install takes long.
PYTHON = """#!/bin/sh
[ "$3" = venv ] || exec "{python}" "$@"
mkdir -p "$4/{scripts}"
printf '#!/bin/sh\\n' >"$4/{scripts}/python"
printf '#!/bin/sh\\nexec "{python}" -I -m opvitals "$@"\\n' >"$4/{scripts}/opvitals"
chmod +x "$4/{scripts}"/*
"""
STORE_STUB = "#!/bin/sh\necho 'Python was not found' >&2\nexit 49\n"


class Outcome(NamedTuple):
    code: int
    log: str
    summary: str
    outputs: dict


@pytest.fixture
def runner(project, tmp_path_factory):
    home = tmp_path_factory.mktemp("runner home")

    def run(inputs=None, programs=None, temp=str(home), action=ROOT):
        given = {name: each["default"] for name, each in ACTION["inputs"].items()} | (inputs or {})
        variables = {
            name: given[re.fullmatch(r"\$\{\{ inputs\.(\S+) }}", text)[1]] for name, text in STEP["env"].items()
        }
        if programs is None:
            programs = {"python3": PYTHON.format(python=sys.executable, scripts="bin")}
        for name, text in {**programs, "step.sh": STEP["run"], "summary": "", "outputs": ""}.items():
            (home / name).write_text(text)
            (home / name).chmod(0o755)
        variables |= {"RUNNER_TEMP": temp, "GITHUB_ACTION_PATH": str(action), "PATH": f"{home}:{os.environ['PATH']}"}
        variables |= {"GITHUB_STEP_SUMMARY": str(home / "summary"), "GITHUB_OUTPUT": str(home / "outputs")}
        bash = os.environ.get("OPVITALS_TEST_BASH") or program("bash")
        command = [bash, "--noprofile", "--norc", "-eo", "pipefail", home / "step.sh"]
        done = subprocess.run(
            command, cwd=project.folder, env=environment() | variables, capture_output=True, text=True
        )
        outputs = dict(line.split("=", 1) for line in (home / "outputs").read_text().splitlines())
        return Outcome(done.returncode, done.stdout + done.stderr, (home / "summary").read_text(), outputs)

    run.home = home
    return run


def rules_in(project, name="opvitals.sarif"):
    return [result["ruleId"] for result in json.loads(project.read(name))["runs"][0]["results"]]


def test_it_installs_itself_and_reports_though_it_fails(project, runner):
    action = runner.home / "action"
    for name in ("evaluator", "policies"):
        shutil.copytree(ROOT / name, action / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, action)
    namesakes = dict.fromkeys(("venv.py", "shlex.py", "pip.py", "opvitals.py"), "raise SystemExit(9)")
    project.write({"a.yaml": deployment("")} | namesakes)
    done = runner(programs={"python3": f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'}, action=action)
    assert (done.code, rules_in(project)) == (1, ["resources/requests-missing"]), done.log
    assert done.log.count("warning resources/requests-missing") == 1
    assert done.summary.startswith("## opvitals failed")
    assert project.read(done.outputs["markdown"]) == done.summary


def test_it_finds_its_way_on_windows(project, runner):
    project.write({"a.yaml": deployment("")})
    programs = {"python3": STORE_STUB, "python": PYTHON.format(python=sys.executable, scripts="Scripts")}
    done = runner(programs=programs, temp=str(runner.home).replace("/", "\\"))
    assert (done.code, rules_in(project)) == (1, ["resources/requests-missing"]), done.log
    assert "requests-missing" in done.summary


def test_with_since_only_the_change_fails_it(project, runner):
    commit(project, {"a.yaml": deployment(""), "b.yaml": deployment(name="b", image="example.com/b-operator:1")})
    done = runner({"since": "HEAD"})
    assert (done.code, "1 finding stands" in done.summary) == (0, True), done.log
    project.write({"b.yaml": deployment("", name="b", image="example.com/b-operator:1")})
    done = runner({"since": "HEAD"})
    assert (done.code, "| CPU request | 1 | none |" in done.summary) == (1, True), done.log


def test_inputs_are_words_and_never_code(project, runner):
    odd = "a b $(touch x) `touch x` *;\\"
    project.write({f"-{odd}/a.yaml": deployment(""), f"{odd}.cfg": "version: 1"})
    inputs = {"path": f"-{odd}", "output": f"-{odd}.sarif", "args": f"--config '{odd}.cfg'\n--fail-on error"}
    done = runner(inputs | {"summary": "false"})
    assert (done.code, done.summary, rules_in(project, f"-{odd}.sarif")) == (0, "", ["resources/requests-missing"])
    assert not (project.folder / "x").exists()


@pytest.mark.parametrize(
    ("inputs", "programs", "words"),
    [
        ({"args": "--config 'a"}, None, "quote that is not closed"),
        ({"args": "--no-such-option"}, None, "--no-such-option"),
        ({"since": "no-such-branch"}, None, "no-such-branch"),
        ({}, {"python3": STORE_STUB, "python": STORE_STUB}, "actions/setup-python"),
    ],
)
def test_a_mistake_fails_it_with_the_cause(project, runner, inputs, programs, words):
    commit(project, {"a.yaml": deployment()})
    done = runner(inputs, programs)
    assert (done.code, words in done.log, done.outputs) == (2, True, {}), done.log


def test_the_documented_workflows_pass_actionlint(project):
    """As a local action, so that its inputs and outputs are checked too."""
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.S)
    workflows = [block.replace("OWNER/opvitals@COMMIT", "./action") for block in blocks if "runs-on" in block]
    files = {f".github/workflows/{number}.yaml": text for number, text in enumerate(workflows)}
    commit(project, files | {"action/action.yml": (ROOT / "action.yml").read_text()})
    done = subprocess.run([program("actionlint")], cwd=project.folder, capture_output=True, text=True)
    assert (len(workflows), done.returncode) == (2, 0), done.stdout + done.stderr
