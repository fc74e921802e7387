"""Ignore files and links neither hide what is deployed nor lead out of the repository."""

import os
import subprocess

import pytest
from harness import deployment, flux_kustomization, karpenter_values, program

SMALL = "resources/requests-too-small"
STARVED = deployment("resources: {requests: {cpu: 5m, memory: 1Gi}}")
# The long name makes a version 4 index write a number of two bytes.
TRACKED = ["a.gen.yaml", f"out/{'long' * 40}.yaml", "out/prod/b.yaml", "out/prod/é c.yaml", "z.gen.yaml"]
IGNORED = {".gitignore": "out/\n*.gen.yaml\n", **dict.fromkeys([*TRACKED, "out/prod/b2.yaml", "m.gen.yaml"], STARVED)}


@pytest.fixture
def git(project, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    command = [program("git"), "-c", "user.name=Ada", "-c", "user.email=ada@example.com"]
    return lambda *arguments: subprocess.run([*command, *arguments], check=True, capture_output=True)


@pytest.fixture
def outside(project):
    folder = project.folder.parent / "outside"
    folder.mkdir()
    return folder


def judged(report):
    return sorted(finding["path"] for finding in report.of(SMALL))


@pytest.mark.parametrize("version", [2, 4])
@pytest.mark.parametrize("hashes", ["sha1", "sha256"])
def test_an_ignored_file_is_scanned_once_git_tracks_it(project, git, version, hashes):
    git("init", f"--object-format={hashes}")
    assert judged(project.write(IGNORED).scan()) == []
    git("add", "--force", *TRACKED)
    git("update-index", f"--index-version={version}")
    assert (project.folder / ".git/index").read_bytes()[7] == version
    assert judged(project.scan()) == TRACKED


@pytest.mark.parametrize("version", [3, 4])
def test_entries_with_extended_flags(project, git, version):
    project.write(IGNORED)
    git("init")
    git("add", "--force", "--intent-to-add", *TRACKED)
    git("update-index", f"--index-version={version}")
    assert judged(project.scan()) == TRACKED


def test_a_linked_worktree_has_its_own_index(project, git, monkeypatch):
    project.write(IGNORED)
    git("init")
    git("add", "--force", ".gitignore", *TRACKED)
    git("commit", "--message", "Start")
    git("worktree", "add", "../second")
    monkeypatch.chdir("../second")
    git("rm", "--cached", TRACKED[0])
    assert judged(project.scan()) == TRACKED[1:]


def test_the_index_counts_from_a_subfolder(project, git, monkeypatch):
    project.write({".gitignore": "*.gen.yaml", "app/a.gen.yaml": STARVED, "app/b.gen.yaml": STARVED})
    git("init")
    git("add", "--force", "app/b.gen.yaml")
    monkeypatch.chdir("app")
    assert [os.path.basename(path) for path in judged(project.scan())] == ["b.gen.yaml"]


@pytest.mark.parametrize("length", [0, 10, 70])
def test_a_damaged_index_does_not_end_the_scan(project, git, length):
    project.write({**IGNORED, "plain.yaml": STARVED})
    git("init")
    git("add", "--force", *TRACKED)
    os.truncate(".git/index", length)
    assert judged(project.scan()) == ["plain.yaml"]


@pytest.mark.parametrize("target", ["../common", "../hop"])
def test_a_link_to_a_folder_of_the_repository_is_followed_once(project, target):
    project.write({"common/d.yaml": STARVED, "sites/README.md": ""})
    os.symlink("common", "hop")
    os.symlink(target, "sites/oslo")
    assert len(judged(project.scan("sites"))) == 1
    assert judged(project.scan()) == ["common/d.yaml"]


def test_a_folder_that_is_named_through_a_link_is_judged_once(project, outside):
    (outside / "site/apps").mkdir(parents=True)
    (outside / "site/apps/d.yaml").write_text(STARVED)
    (outside / "site/sync.yaml").write_text(flux_kustomization("apps", "./apps"))
    os.symlink(outside / "site", outside / "link")
    assert project.scan(outside / "link").summary["controllers"] == 1


def test_a_link_to_a_folder_outside_is_undecided(project, outside):
    (outside / "d.yaml").write_text(STARVED)
    os.symlink(outside, "sites")
    report = project.scan("--strict")
    assert (report.code, report.findings, report.undecided) == (1, [], {"input/unseen"})


def test_a_linked_gitignore_hides_nothing(project, outside):
    assert judged(project.write({"d.yaml": STARVED, ".gitignore": "d.yaml"}).scan()) == []
    os.rename(".gitignore", outside / "patterns")
    os.symlink(outside / "patterns", ".gitignore")
    assert judged(project.scan()) == ["d.yaml"]


def test_a_configuration_that_links_outside_is_not_read(project, outside):
    assert "zebra" in project.write({".opvitals.yaml": "version: 1\nzebra: 1"}).run("scan").err
    os.rename(".opvitals.yaml", outside / "settings")
    os.symlink(outside / "settings", ".opvitals.yaml")
    run = project.run("scan")
    assert (run.code, "zebra" in run.out + run.err) == (2, False)


@pytest.mark.parametrize("arguments", [["karpenter-values.yaml", "--context", "."], ["karpenter-values-prod.yaml"]])
def test_values_that_link_outside_are_not_quoted(project, outside, arguments):
    name = "karpenter-values.yaml"
    project.write({name: karpenter_values("237m"), "karpenter-values-prod.yaml": "replicas: 2"})
    assert "237m" in project.run("scan", *arguments).out
    os.rename(name, outside / name)
    os.symlink(outside / name, name)
    run = project.run("scan", "--strict", *arguments)
    assert (run.code > 0, "237m" in run.out + run.err) == (True, False)
