"""The package as users get it: through pre-commit, from a wheel and from a git URL. These need a package index."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml
from harness import ROOT, deployment, program

pytestmark = pytest.mark.xdist_group("delivery")
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
    **{f"GIT_{role}_{part}": "test" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")},
    "GIT_CONFIG_GLOBAL": os.devnull,
}


def run(*command, cwd, check=True, **environment):
    done = subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT | environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert not check or done.returncode == 0, done.stdout
    return done


def git(*arguments, **options):
    return run(program("git"), *arguments, **options)


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """The working tree as a repository of one commit."""
    folder = tmp_path_factory.mktemp("origin")
    for name in ("evaluator", "policies"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, folder)
    for arguments in (("init",), ("add", "."), ("commit", "-m", "all")):
        git(*arguments, cwd=folder)
    return folder


def test_pre_commit_blocks_a_bad_commit_and_passes_a_good_one(origin, tmp_path):
    work, home = tmp_path / "work", {"PRE_COMMIT_HOME": str(tmp_path / "cache")}
    shutil.copytree(ROOT / "examples/karpenter-crds/fixed", work)
    revision = git("rev-parse", "HEAD", cwd=origin).stdout.strip()
    hooks = [{"id": "opvitals"}, {"id": "opvitals-repo"}]
    (work / ".pre-commit-config.yaml").write_text(
        yaml.safe_dump({"repos": [{"repo": str(origin), "rev": revision, "hooks": hooks}]})
    )
    (work / "template.yaml").write_text("{{- if .Values.a }}\na: 1\n{{- end }}\n")
    git("init", cwd=work)
    run(sys.executable, "-m", "pre_commit", "install", cwd=work, **home)

    def commit():
        git("add", "--all", cwd=work)
        done = git("commit", "-m", "change", cwd=work, check=False, **home)
        return done.returncode, re.findall(r"(Passed|Failed|Skipped)$", done.stdout, re.M), done.stdout

    code, verdicts, output = commit()
    assert (code, verdicts, output.count("note leader-election/timings-fixed")) == (0, ["Passed", "Passed"], 2), output

    controller = work / "karpenter.yaml"
    controller.write_text(controller.read_text().replace("1.1.0", "1.8.0"))
    code, verdicts, output = commit()
    assert (code, verdicts, "crd/older-than-controller" in output) == (1, ["Failed", "Failed"], True), output

    git("reset", "--hard", cwd=work)
    (work / "karpenter-crd.yaml").unlink()
    code, verdicts, output = commit()
    assert (code, verdicts, "crd/not-installed" in output) == (1, ["Skipped", "Failed"], True), output


@pytest.mark.parametrize("form", ["wheel", "git"])
def test_installed_it_scans_an_example_from_another_folder(origin, tmp_path, form):
    shutil.copytree(ROOT / "examples/karpenter-crds/broken", tmp_path / "example")
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    scripts, target = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin"), f"git+{origin.as_uri()}"
    if form == "wheel":
        run(scripts / "pip", "wheel", "--no-deps", origin, cwd=tmp_path)
        (target,) = tmp_path.glob("*.whl")
    run(scripts / "pip", "install", target, cwd=tmp_path)
    done = run(scripts / "opvitals", "scan", "example", cwd=tmp_path, check=False)
    assert (done.returncode, "error crd/older-than-controller" in done.stdout) == (1, True), done.stdout


def test_the_hook_for_changes_blocks_only_harm(origin, tmp_path):
    work, home = tmp_path / "work", {"PRE_COMMIT_HOME": str(tmp_path / "cache")}
    shutil.copytree(ROOT / "examples/karpenter-crds/fixed", work)
    (work / "weak.yaml").write_text(deployment(""))
    (work / "sized.yaml").write_text(deployment(name="other-operator"))
    revision = git("rev-parse", "HEAD", cwd=origin).stdout.strip()
    repository = {"repo": str(origin), "rev": revision, "hooks": [{"id": "opvitals-changes"}]}
    (work / ".pre-commit-config.yaml").write_text(yaml.safe_dump({"repos": [repository]}))
    for arguments in (("init",), ("add", "."), ("commit", "-m", "Before the hook")):
        git(*arguments, cwd=work)
    run(sys.executable, "-m", "pre_commit", "install", cwd=work, **home)

    def outcome(done):
        return done.returncode, re.findall(r"\b(?:resources|crd)/[a-z-]+", done.stdout)[:1]

    def commit(*options):
        return outcome(git("commit", "--all", "-m", "change", *options, cwd=work, check=False, **home))

    def by_hand(*options):
        return outcome(run(sys.executable, "-m", "pre_commit", "run", *options, cwd=work, check=False, **home))

    git("mv", "weak.yaml", "moved.yaml", cwd=work)
    (work / "untracked.yaml").write_text(deployment("", name="scratch-operator"))
    assert commit()[0] == commit("--amend")[0] == by_hand("--all-files")[0] == 0

    (work / "karpenter-crd.yaml").unlink()
    assert commit() == (1, ["crd/not-installed"])
    git("reset", "--hard", cwd=work)

    (work / "sized.yaml").write_text(deployment(name="other-operator").replace("1Gi", "256Mi"))
    assert commit() == (1, ["resources/sharp-cut"])
    commit("--no-verify")
    assert by_hand("--from-ref", "HEAD~2", "--to-ref", "HEAD") == (1, ["resources/sharp-cut"])
