"""Every release of a chart that a folder of clones and packages holds."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from opvitals.errors import Unreadable, UserError
from opvitals.helm.package import Files, from_archive, unpacked

from . import assemble, history
from .clone import Clone
from .entries import Entry
from .versions import order, satisfies


class Release(NamedTuple):
    version: str
    origin: str
    is_package: bool
    date: str
    """YYYY-MM-DD; empty for a package that is not in git."""
    read: Callable[[], Files]

    def files(self) -> Files:
        """With each dependency that is there as a folder under charts/. Raises UserError."""
        try:
            files = unpacked(self.read())
        except Unreadable as problem:
            raise UserError(f"{self.origin}: {problem.cause}.") from None
        return {path: files[path] for path in sorted(files) if assemble.is_rendered(path)}


_Helpers = Callable[[str], list[Release]]


def releases(entry: Entry, folder: Path) -> list[Release]:
    """Oldest first. `folder` holds clones named OWNER+NAME and packages named CHART-VERSION.tgz."""
    found = _from_git(entry, folder)
    if found:
        oldest = entry.since or _oldest_by_date(found, entry.since_date)
        found = [release for release in found if order(release.version) >= order(oldest)]
    return _one_for_each_version([*_loose_packages(entry, folder), *found])


def _oldest_by_date(found: list[Release], date: str) -> str:
    """Everything above it is taken too, so that a late patch of an old line leaves no gap."""
    earlier = [release for release in found if release.date < date]
    later = [release for release in found if release.date >= date]
    return min((release.version for release in [*earlier[-1:], *later]), key=order)


def _one_for_each_version(found: list[Release]) -> list[Release]:
    """The first wins, as a chart repository refuses a version that it already has."""
    first = {release.version: release for release in reversed(found)}
    return [first[version] for version in sorted(first, key=order)]


def _loose_packages(entry: Entry, folder: Path) -> Iterator[Release]:
    for path in sorted(folder.glob(f"{entry.chart}-*.tgz")):
        if version := history.package_version(entry.chart, path.name):
            yield Release(version, f"package {path.name}", True, "", partial(_read_loose, path))


def _read_loose(path: Path) -> Files:
    return from_archive(path.read_bytes())


def _from_git(entry: Entry, folder: Path) -> list[Release]:
    @cache
    def clone_of(repository: str) -> Clone | None:
        path = folder / repository.replace("/", "+")
        return Clone(path) if path.is_dir() else None

    @cache
    def helpers(name: str) -> list[Release]:
        helper = entry.helpers[name]
        return _one_for_each_version([*_loose_packages(helper, folder), *_from_git(helper, folder)])

    found = []
    if entry.packages and (clone := clone_of(entry.packages.repository)):
        for package in history.as_packages(entry.chart, entry.packages, clone):
            read = partial(_read_package, clone, package.blob)
            found.append(Release(package.version, package.origin, True, package.date, read))
    if clone := clone_of(entry.repository):
        tagged = history.at_tags(entry, clone) if entry.tags else ()
        changed = history.at_commits(entry, clone) if entry.commits else ()
        for revision in (*tagged, *changed):
            read = partial(_read_revision, entry, clone, revision, helpers)
            found.append(Release(revision.version, revision.origin, False, revision.date, read))
    return _one_for_each_version(found)


def _read_package(clone: Clone, blob: str) -> Files:
    return from_archive(clone.read(blob) or b"")


def _read_revision(entry: Entry, clone: Clone, revision: history.Revision, helpers: _Helpers) -> Files:
    steps = assemble.steps_for(entry, revision.version)
    files = assemble.from_commit(clone, revision.commit, revision.folder, kept=steps.rename)
    files = assemble.released(files, steps, revision.version)
    locked = {each["name"]: each["version"] for each in assemble.dependencies(files, "Chart.lock")}
    for dependency in assemble.dependencies(files):
        name = dependency["name"]
        if name not in entry.helpers or assemble.has_dependency(files, name):
            continue
        fitting = [each for each in helpers(name) if satisfies(each.version, dependency.get("version", "*"))]
        # Without a lock that fits, Helm took the newest that there was on the day.
        pinned = [each for each in fitting if each.version == locked.get(name)]
        if chosen := pinned or [each for each in fitting if each.date <= revision.date] or fitting[:1]:
            files |= assemble.under_charts(name, chosen[-1].files())
    return files
