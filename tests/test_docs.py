"""The docs say what the product does."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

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


def test_the_picture_is_well_formed_and_shows_what_the_readme_says_of_it():
    text = "".join(ElementTree.parse(ROOT / "docs/scan.svg").getroot().itertext())
    assert "Karpenter 1.1.0 meets the CRDs of 1.0.8" in text and "The chart keda does not read" in text


def test_the_readmes_commands_run(clone):
    runs = [shell(line, clone / "examples/awx-operator/broken") for line in blocks("README.md", "sh")[2].splitlines()]
    assert [(run.returncode, bool(run.stdout)) for run in runs] == [(1, True), (1, True), (0, True)]


def test_the_examples_tell_their_stories(clone):
    program("git")
    stories = [shell(block, clone) for block in blocks("examples/README.md", "sh")]
    told = [
        "resources/ignored-key",
        "resources/requests-missing",
        "upgrade/key-refused",
        "+          memory: 1Gi",
        "0 failed",
    ]
    assert [words for story, words in zip(stories, told, strict=True) if words not in story.stdout] == []
    assert [story.returncode for story in stories] == [0, 1, 1, 1, 1]
    assert shell("opvitals scan examples/cert-manager-oom/repository", clone).returncode == 0


def test_the_guide_leads_to_a_green_scan(project):
    configuration, comment, _ = blocks("docs/guide.md", "yaml")
    probe = f"livenessProbe:\n  tcpSocket: {{port: 80}}\n  {comment}"
    files = {"cert-manager/values.yaml": "replicaCount: 2\n", "operator.yaml": deployment(probe)}
    project.write(files | {".opvitals.yaml": configuration})
    steps = re.findall(r"(?m)^opvitals (?!.*--observed).*", "".join(blocks("docs/guide.md", "sh")))
    codes = [shell(step, project.folder).returncode for step in steps]
    assert (codes[0], codes[-1], max(codes)) == (1, 0, 1)
    assert comment in project.read("operator.yaml")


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
    rule, weighs, cases = blocks("docs/writing-rules.md", "yaml")
    example = "".join(f"  {line}\n" for line in deployment("args: [--leader-elect]").splitlines())
    project.write({"platform/opvitals/rules/platform/standby.yaml": f"{rule}{weighs}example: |\n{example}{cases}"})
    project.write({".opvitals.yaml": blocks("docs/configuration.md", "yaml")[0]})
    assert project.run("test")[:2] == (0, "3 cases passed, 0 failed\n")
