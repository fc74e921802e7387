"""Finds releases in a git repository: at tags, at commits that change the version, and as packages."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from .assemble import metadata
from .clone import Clone
from .entries import Entry, Packages
from .versions import STABLE, stable

# Git LFS leaves a note of about 130 bytes in the place of a file. No package is this small.
_LFS_POINTER_BYTES = 150
_DATED_FILES = ("log", "--first-parent", "--reverse", "--no-renames")


class Revision(NamedTuple):
    """A release as a folder of a commit."""

    version: str
    date: str
    origin: str
    commit: str
    folder: str


class Package(NamedTuple):
    version: str
    date: str
    origin: str
    blob: str


def package_version(chart: str, file_name: str) -> str:
    """Empty unless it is a stable release of this chart."""
    match = re.fullmatch(rf"{re.escape(chart)}-v?{STABLE}\.tgz", file_name)
    return match[1] if match else ""


def at_tags(entry: Entry, clone: Clone) -> Iterator[Revision]:
    """Oldest first."""
    patterns = [re.compile(re.escape(tag).replace(re.escape("{version}"), STABLE)) for tag in entry.tags]
    # An annotated tag prints its commit before its own id.
    fields = "--format=%(refname:strip=2) %(creatordate:short) %(*objectname) %(objectname)"
    for line in clone.git("for-each-ref", "--sort=creatordate", fields, "refs/tags"):
        tag, date, commit, *_ = line.split()
        match = next(filter(None, (pattern.fullmatch(tag) for pattern in patterns)), None)
        if match and (found := _chart_at(entry, clone, commit)):
            folder, written = found
            version = match[1] if "version" in entry.steps.stamp else written
            if version:
                yield Revision(version, date, f"{entry.repository} {tag}:{folder}", commit, folder)


def at_commits(entry: Entry, clone: Clone) -> Iterator[Revision]:
    """Every commit of the default branch that changes Chart.yaml, oldest first."""
    paths = [posixpath.join(folder, "Chart.yaml") for folder in entry.folders]
    for line in clone.git(*_DATED_FILES, "--format=%H %cs", "HEAD", "--", *paths):
        commit, date = line.split()
        folder, version = _chart_at(entry, clone, commit) or ("", "")
        if version:
            yield Revision(version, date, f"{entry.repository}@{commit[:12]}:{folder}", commit, folder)


def _chart_at(entry: Entry, clone: Clone, commit: str) -> tuple[str, str] | None:
    """The chart's folder, and the stable version in its Chart.yaml, if there is one."""
    names = ["Chart.yaml", *(old for old, new in entry.steps.rename.items() if new == "Chart.yaml")]
    for folder in entry.folders:
        for name in names:
            if content := clone.file(commit, posixpath.join(folder, name)):
                return folder, stable(str(metadata(content).get("version")))
    return None


def as_packages(chart: str, place: Packages, clone: Clone) -> Iterator[Package]:
    """Those in the folder or below it whose content the clone has."""
    branch = _branch(clone, place.branch)
    if not branch:
        return
    paths = {}
    for line in clone.git("ls-tree", "-r", branch, "--", place.folder or "."):
        record, path = line.split("\t")
        if package_version(chart, posixpath.basename(path)):
            paths[record.split()[2]] = path
    dates = _first_dates(clone, branch, posixpath.join(place.folder, f"*{chart}-*.tgz"))
    for line in clone.git("cat-file", "--batch-check", text="".join(f"{blob}\n" for blob in paths)):
        blob, *details = line.split()
        if details[0] == "blob" and int(details[1]) > _LFS_POINTER_BYTES:
            version = package_version(chart, posixpath.basename(paths[blob]))
            yield Package(version, dates.get(paths[blob], ""), f"package {posixpath.basename(paths[blob])}", blob)


def _branch(clone: Clone, name: str) -> str:
    """An ordinary clone has only its default branch under refs/heads."""
    if name == "HEAD":
        return name
    found = clone.git("for-each-ref", "--format=%(refname)", f"refs/heads/{name}", f"refs/remotes/origin/{name}")
    return found[-1] if found else ""


def _first_dates(clone: Clone, branch: str, glob: str) -> dict[str, str]:
    dates: dict[str, str] = {}
    date = ""
    for line in clone.git(*_DATED_FILES, "--name-only", "--format=/%cs", branch, "--", glob):
        if line.startswith("/"):
            date = line[1:]
        elif line:
            dates.setdefault(line, date)
    return dates
