"""The configuration file, .opvitals.yaml. docs/configuration.md describes it."""

import os
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from .files.walk import matcher
from .syntax import datafile
from .syntax.document import Document, nowhere

FILE_NAME = ".opvitals.yaml"


@cache
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], bool | None]:
    return matcher(patterns)


class Config:
    """Paths in it are relative to its folder, and patterns are written as in .gitignore."""

    def __init__(self, document: Document | None = None) -> None:
        self.document = document or nowhere().document
        self.data: dict[str, Any] = self.document.data or {}
        self.folder = os.path.dirname(self.document.source.path) or os.getcwd()

    def path(self, relative: str) -> str:
        return os.path.normpath(os.path.join(self.folder, relative))

    def relative(self, path: str) -> str:
        return os.path.relpath(path, self.folder).replace(os.sep, "/")

    def covers(self, patterns: Iterable[str], path: str) -> bool:
        return bool(patterns) and bool(_matcher(tuple(patterns))(self.relative(path)))

    def excludes(self, path: str) -> bool:
        return self.covers(self.data.get("exclude", ()), path)

    def chart_of(self, path: str) -> str:
        entries = self.data.get("charts", [])
        return next((entry["chart"] for entry in entries if self.covers(entry["paths"], path)), "")

    def exports(self) -> dict[str, str]:
        """The cluster that each export is from."""
        clusters = self.data.get("clusters", {}).items()
        return {self.path(cluster["installed"]): name for name, cluster in clusters if "installed" in cluster}

    def clusters_of(self, files: frozenset[str], anchor: str) -> list[str]:
        """An object in a shared base belongs to the cluster whose files include it, if one does."""
        clusters = self.data.get("clusters", {})
        if cluster := self.exports().get(anchor):
            return [cluster]
        memberships = [{name for name, each in clusters.items() if self.covers(each["paths"], f)} for f in files]
        claimed = [names for names in memberships if names]
        return sorted(set.intersection(*claimed) or set.union(*claimed)) if claimed else []

    def about(self, names: Iterable[str]) -> dict[str, Any]:
        """What the `controllers` entries say about something with one of these names; later entries win."""
        settings: dict[str, Any] = {}
        for entry in self.data.get("controllers", []):
            if any(fnmatchcase(name, entry["match"]) for name in names if name):
                settings |= entry
        return settings

    def manages_crds_elsewhere(self, names: Iterable[str]) -> bool:
        return any(fnmatchcase(name, wanted) for name in names for wanted in self.data.get("crdsManagedElsewhere", []))


def load_config(path: str | None) -> Config:
    if path is None and not os.path.lexists(FILE_NAME):
        return Config()
    return Config(datafile.read(os.path.abspath(path or FILE_NAME), "config"))
