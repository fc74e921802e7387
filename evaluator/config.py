"""The configuration file, .opvitals.yaml. docs/configuration.md describes it."""

import os
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache, cached_property
from typing import Any

from .errors import UserError
from .files.bounds import leaves_its_repository
from .files.ignoring import Matcher, matcher, telling_text
from .files.paths import ancestors, relative_to, shown
from .files.tree import Disk, entries_of, repository_root
from .namedtuples import NamedTuple
from .syntax import datafile
from .syntax.document import Document, nowhere

FILE_NAME = ".opvitals.yaml"


@cache
def _matcher(patterns: tuple[str, ...]) -> Matcher:
    return matcher(patterns)


class PathTable:
    """Says which of many lists of patterns match a path, without trying each."""

    def __init__(self, lists: Iterable[Iterable[str]]) -> None:
        self._lists = [tuple(patterns) for patterns in lists]
        self._by_text: dict[str, set[int]] = {}
        for index, patterns in enumerate(self._lists):
            for pattern in patterns:
                self._by_text.setdefault(telling_text(pattern), set()).add(index)
        self._lengths = {len(text) for text in self._by_text}
        self._known: dict[str, list[int]] = {}

    def matching(self, path: str) -> list[int]:
        """The positions of those lists, in order."""
        if path not in self._known:
            texts = {path[start : start + size] for size in self._lengths for start in range(len(path) - size + 1)}
            candidates = {index for text in texts & self._by_text.keys() for index in self._by_text[text]}
            self._known[path] = [index for index in sorted(candidates) if _matcher(self._lists[index])(path)]
        return self._known[path]


class About(NamedTuple):
    """What the `controllers` entries say about one thing."""

    is_controller: bool | None
    floor: dict[str, Any]


class Config:
    """Paths in it are relative to its folder, and patterns are written as in .gitignore."""

    def __init__(self, document: Document | None = None) -> None:
        self.document = document or nowhere().document
        self.data: dict[str, Any] = self.document.data or {}
        self.folder = os.path.dirname(self.document.source.path) or os.getcwd()
        self.is_pedantic: bool = self.data.get("pedantic", False)
        self._excluded = tuple(self.data.get("exclude", ()))
        self._clusters: dict[str, Any] = self.data.get("clusters", {})
        self._cluster_names = list(self._clusters)
        self.exports = {self.path(c["installed"]): name for name, c in self._clusters.items() if "installed" in c}
        """The cluster that each export is from."""

    def observed(self) -> dict[str, tuple[str, ...]]:
        """The exports of pods, events and usage that each cluster names."""
        named = {name: cluster["observed"] for name, cluster in self._clusters.items() if "observed" in cluster}
        return {name: tuple(map(self.path, [each] if isinstance(each, str) else each)) for name, each in named.items()}

    def path(self, relative: str) -> str:
        return os.path.normpath(os.path.join(self.folder, relative))

    def relative(self, path: str) -> str:
        return relative_to(path, self.folder)

    def excludes(self, path: str) -> bool:
        return bool(self._excluded and _matcher(self._excluded)(self.relative(path)))

    @cached_property
    def _chart_paths(self) -> PathTable:
        return PathTable(entry["paths"] for entry in self.data["charts"])

    def chart_of(self, path: str) -> str:
        found = self._chart_paths.matching(self.relative(path)) if "charts" in self.data else []
        return str(self.data["charts"][found[0]]["chart"]) if found else ""

    @cached_property
    def _cluster_paths(self) -> PathTable:
        return PathTable(cluster["paths"] for cluster in self._clusters.values())

    def clusters_of(self, files: frozenset[str], anchor: str) -> list[str]:
        """An object in a shared base belongs to the cluster whose files include it, if one does."""
        if not self._clusters:
            return []
        if cluster := self.exports.get(anchor):
            return [cluster]
        claims = [set(found) for file in files if (found := self._cluster_paths.matching(self.relative(file)))]
        if not claims:
            return []
        indexes = set.intersection(*claims) or set.union(*claims)
        return sorted(self._cluster_names[index] for index in indexes)

    def about(self, names: Iterable[str]) -> About:
        """For something with one of these names. Later entries win."""
        settings: dict[str, Any] = {}
        for entry in self.data.get("controllers", ()):
            if any(fnmatchcase(name, entry["match"]) for name in names if name):
                settings |= entry
        return About(settings.get("controller"), settings.get("floor", {}))

    def manages_crds_elsewhere(self, names: Iterable[str]) -> bool:
        return any(fnmatchcase(name, wanted) for name in names for wanted in self.data.get("crdsManagedElsewhere", []))


def nearest_file(name: str) -> str | None:
    """The file of that name in the working directory, or in the nearest folder above it within the repository."""
    disk, here = Disk(), os.getcwd()
    top = repository_root(disk, here) or here
    for folder in ancestors(here):
        if name in entries_of(disk, folder):
            path = os.path.join(folder, name)
            if leaves_its_repository(disk, path):
                raise UserError(f"{shown(path)}: it links to a file outside the repository, which was not read")
            return path
        if folder == top:
            break
    return None


def load_config(path: str | None) -> Config:
    found = os.path.abspath(path) if path else nearest_file(FILE_NAME)
    return Config(datafile.read(found, "config")) if found else Config()
