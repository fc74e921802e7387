"""Compares the hook with the whole scan. conftest.py does so for every project of several files that a test leaves."""

import json
import os
import re
import shutil
from pathlib import Path

import yaml
from harness import ROOT

from opvitals.files.bounds import Bounds
from opvitals.files.tree import Disk
from opvitals.files.walk import Walker
from opvitals.syntax import memory

HOOK = next(hook for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text()) if hook["id"] == "opvitals")
# Past these, a project is a test of the limits, and scanning it twice for each file would take minutes.
MOST_FILES, MOST_BYTES = 60, 1_000_000


def files_for_the_hook(project):
    """Those that pre-commit would hand over, which leaves out what git ignores."""
    disk, top = Disk(), str(project.folder)
    paths = [Path(path) for path in Walker(disk, Bounds(disk, [top]), ("",)).walk(top).files if os.path.isfile(path)]
    if len(paths) > MOST_FILES or sum(path.stat().st_size for path in paths) > MOST_BYTES:
        return []
    names = [path.relative_to(project.folder).as_posix() for path in paths if not path.is_symlink()]
    return [name for name in names if re.search(HOOK["files"], name)]


def _report(project, *arguments):
    """Each finding, undecided check and coverage entry with its file. None if the command itself is refused."""
    run = project.run(*arguments, "--format", "json")
    if not run.out:
        return None
    data = json.loads(run.out)
    return {(each["path"], json.dumps(each)) for each in data["findings"] + data["undecided"] + data["coverage"]}


def differences(project, names, monkeypatch):
    """What the hook reports that the whole scan does not, and what it misses in the changed file."""
    monkeypatch.setattr(memory, "_WORTH_SAVING", 0)
    cache = os.path.join(os.environ["XDG_CACHE_HOME"], "opvitals")
    whole = _report(project, "scan")
    found = []
    for name in names if whole is not None else ():
        shutil.rmtree(cache, ignore_errors=True)
        for state in ("cold", "warm"):
            hook = _report(project, *HOOK["entry"].split()[1:], name)
            missed = {each for each in whole - hook if each[0] == name}
            found += [f"{state}, {name}: invented {text}" for _, text in hook - whole]
            found += [f"{state}, {name}: missed {text}" for _, text in missed]
            assert os.listdir(cache)
    return found
