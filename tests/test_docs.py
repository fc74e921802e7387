"""The docs say what the product does."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from generate_docs import pages
from harness import ROOT, crd, deployment, helm_release, program
from idioms import chart, workload

PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)


def shell(command, cwd, **environment):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, **environment}
    return subprocess.run([program("bash"), "-c", command], cwd=cwd, env=environment, capture_output=True, text=True)


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    return tmp_path


def test_the_generated_pages_are_current():
    stale = [
        path.name for path, text in pages().items() if not path.exists() or path.read_text(encoding="utf-8") != text
    ]
    assert stale == [], "run python tools/generate_docs.py"
    assert set((ROOT / "docs/rules").iterdir()) <= pages().keys()


def test_the_readme_shows_real_output(clone):
    command, _, output = blocks("README.md", "console")[0].partition("\n")
    assert output.startswith(
        shell(command.removeprefix("$ "), clone, COLUMNS="110").stdout.partition("\n\n")[0] + "\n...\n"
    )


def test_every_usage_command_runs(clone):
    commands = (blocks("README.md", "sh")[2] + blocks("examples/README.md", "sh")[0]).splitlines()
    runs = [shell(command, clone) for command in commands]
    assert [run.returncode for run in runs] == [1, 1, 1, 1, 0, 0, 1, 0, 0, 1], [run.stderr for run in runs]
    assert all(run.stdout for run in runs)


def test_the_two_install_commands_work_in_a_fresh_copy(clone):
    for name in ("evaluator", "policies", "tests", "tools", "benchmarks"):
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, clone)
    scan, test = blocks("README.md", "sh")[:2]
    done = shell(scan, clone)
    assert (done.returncode, "resources/requests-missing" in done.stdout) == (0, True), done.stderr
    # The whole suite would include this test; .ci/run runs the command unnarrowed.
    done = shell(f"{test.strip()} tests/facts/test_parsers.py", clone)
    assert (done.returncode, " passed" in done.stdout) == (0, True), done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_worked_profile_gives_the_cure_that_the_docs_quote(project):
    project.write({".opvitals/profiles/widget-operator.yaml": blocks("docs/profiles.md", "yaml")[0]})
    project.write({"a.yaml": deployment("args: [--leader-elect]", "example.com/acme/widget-operator:1.4.0")})
    cure = project.scan().of("leader-election/renew-deadline-short")[0]["cure"]
    assert cure.rstrip(".") in " ".join((ROOT / "docs/profiles.md").read_text(encoding="utf-8").split())
    assert project.run("test").code == 0


def test_the_three_commands_lead_from_a_chart_to_a_finding(project):
    container = (
        "resources: {{ toJson .Values.manager.resources }}\nlivenessProbe: {tcpSocket: {port: 80}, timeoutSeconds: 5}"
    )
    template = workload(container, "replicas: {{ .Values.replicaCount }}").replace(".Values.tag", ".Values.image.tag")
    values = {"manager": {"resources": {}}, "replicaCount": 1, "image": {}}
    project.write(chart(values, template, "widget-operator", "1.4.0", "../source", files={"crds/a.yaml": crd()}))
    project.write({"release.yaml": helm_release("", "widget-operator", "1.4.0")})
    pull, learn, scan = blocks("docs/learning.md", "sh")[0].splitlines()
    # Packaging gives the file that the first command would download.
    assert pull.startswith("helm pull ")
    assert shell(f"{program('helm')} package ../source", project.folder).returncode == 0
    assert shell(learn, project.folder).stdout.startswith(blocks("docs/learning.md", "text")[0])
    assert "manager.resources.requests.cpu" in shell(scan, project.folder).stdout


def test_the_configuration_and_the_rule_in_the_docs_load(project):
    rule, cases = blocks("docs/writing-rules.md", "yaml")
    example = "".join(f"  {line}\n" for line in deployment("args: [--leader-elect]").splitlines())
    project.write({"platform/opvitals/rules/platform/standby.yaml": f"{rule}example: |\n{example}{cases}"})
    project.write({".opvitals.yaml": blocks("docs/configuration.md", "yaml")[0]})
    assert project.run("test")[:2] == (0, "3 cases passed, 0 failed\n")
