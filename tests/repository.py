"""A project that is a git repository, for the tests of --since."""

import os
import re
import subprocess

import pytest
from harness import program

from opvitals.change import narrowing

_SETTINGS = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"} | {
    f"GIT_{who}_{what}": value
    for who in ("AUTHOR", "COMMITTER")
    for what, value in (("NAME", "Tester"), ("EMAIL", "tester@example.com"))
}


def environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | _SETTINGS


def git(folder, *arguments):
    run = subprocess.run([program("git"), *map(str, arguments)], cwd=folder, env=environment(), capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    return run.stdout.decode().strip()


def commit(project, files=None):
    """Writes the files and commits everything. The first commit makes the repository, on the branch main."""
    if not (project.folder / ".git" / "HEAD").exists():
        git(project.folder, "init", "-q", "-b", "main")
    project.write(files or {})
    git(project.folder, "add", "-A")
    git(project.folder, "commit", "-q", "--allow-empty", "-m", "Change")
    return git(project.folder, "rev-parse", "HEAD")


def change(project, before, after, *arguments):
    """The report on `after`, written over a commit of `before`. A file that is None is deleted."""
    commit(project, before)
    for name in (name for name, content in after.items() if content is None):
        (project.folder / name).unlink()
    project.write({name: content for name, content in after.items() if content is not None})
    report = project.scan("--since", "HEAD", *arguments)
    # Whatever the test is about, a large repository's short cut must give the same report.
    whole = project.run("scan", "--since", "HEAD", *arguments)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(narrowing, "_WORTH_IT", 0)
        narrowed = project.run("scan", "--since", "HEAD", *arguments)
    assert _without_what_stands(narrowed) == _without_what_stands(whole)
    return report


def _without_what_stands(run):
    return run.code, re.sub(r"(A scan without|No findings stand|\d+ findings? stands? from).*", "", run.out)
