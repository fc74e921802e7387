"""Finds the files under a folder that a scan should read."""

import os
from fnmatch import fnmatchcase

from ..errors import Unreadable
from ..namedtuples import NamedTuple
from .bounds import Bounds
from .gitindex import tracked_paths
from .ignoring import IgnoreFiles
from .paths import is_within, relative_to
from .tree import FOLDER, LINK, FileTree, entries_of, repository_root

_NEVER = {".git", "node_modules", ".terraform"}
_MOST_MATCHES = 10_000


class Walk(NamedTuple):
    files: list[str]
    """In a stable order. A folder that cannot be listed is among them, so that reading it says why."""
    links_out: list[str]
    """Links to folders outside the bounds, which were not followed."""


class Walker:
    def __init__(self, tree: FileTree, bounds: Bounds, suffixes: tuple[str, ...]) -> None:
        self._tree = tree
        self._bounds = bounds
        self._suffixes = suffixes
        self._ignore_files: dict[str, IgnoreFiles] = {}
        self._tracked: dict[str, set[str]] = {}
        self._walks: dict[str, Walk] = {}

    def walk(self, top: str) -> Walk:
        """Passes over what .gitignore names, unless git tracks it all the same."""
        if top not in self._walks:
            self._walks[top] = self._walk(top)
        return self._walks[top]

    def _walk(self, top: str) -> Walk:
        root = repository_root(self._tree, top) or top
        ignore_files = self._ignore_files.setdefault(root, IgnoreFiles(self._tree, root, ".gitignore"))
        # A folder that was asked for by name is read even where git ignores it.
        if ignore_files.hides(top, is_folder=True):
            ignore_files = IgnoreFiles(self._tree, top, ".gitignore")
        found, entered = Walk([], []), [self._tree.resolve(top)]
        pending = [(top, False)]
        while pending:
            folder, is_in_ignored = pending.pop()
            try:
                entries = self._tree.list(folder)
            except Unreadable:
                found.files.append(folder)
                continue
            if "pyvenv.cfg" in entries and folder != top:
                continue
            subfolders, prefix = [], os.path.join(folder, "")
            for name, kind in entries.items():
                path = prefix + name
                is_folder = kind == FOLDER or (kind == LINK and self._tree.kind(path) == FOLDER)
                is_wanted = name not in _NEVER if is_folder else self._is_input(name)
                if not is_wanted:
                    continue
                is_ignored = is_in_ignored or ignore_files.ignores(folder, f"{name}/" if is_folder else name)
                if is_ignored and not self._is_tracked(path, root):
                    continue
                if not is_folder:
                    found.files.append(path)
                elif kind == FOLDER or self._follows(path, entered, found):
                    subfolders.append((path, is_ignored))
            pending += reversed(subfolders)
        return found

    def is_ignored(self, path: str) -> bool:
        """Whether .gitignore keeps this file out of the repository. It need not exist."""
        root = self._bounds.root_of(path)
        ignore_files = self._ignore_files.setdefault(root, IgnoreFiles(self._tree, root, ".gitignore"))
        return ignore_files.hides(path) and not self._is_tracked(path, root)

    def _is_input(self, name: str) -> bool:
        return name.lower().endswith(self._suffixes) or name == "Kustomization"

    def _follows(self, link: str, entered: list[str], found: Walk) -> bool:
        """A link is followed unless it leaves the bounds, or the walk reaches its files anyway."""
        real = self._tree.resolve(link)
        if not self._bounds.contains(link):
            found.links_out.append(link)
            return False
        if any(is_within(real, folder) or is_within(folder, real) for folder in entered):
            return False
        entered.append(real)
        return True

    def _is_tracked(self, path: str, root: str) -> bool:
        # A submodule has its own index.
        root = repository_root(self._tree, os.path.dirname(path)) or root
        return relative_to(path, root) in self._tracked_in(root)

    def _tracked_in(self, root: str) -> set[str]:
        """The tracked files, and the folders that hold one."""
        if root not in self._tracked:
            tracked = self._tracked[root] = set()
            for path in tracked_paths(self._tree, root):
                while path and path not in tracked:
                    tracked.add(path)
                    path = path.rpartition("/")[0]
        return self._tracked[root]

    def glob(self, folder: str, pattern: str) -> list[str]:
        """The paths within the bounds that match a relative pattern. `**` stands for any number of folders."""
        paths = [folder]
        for part in filter(None, pattern.split("/")):
            paths = list(dict.fromkeys(match for path in paths for match in self._matches(path, part)))
            if len(paths) > _MOST_MATCHES:
                return []
        return [path for path in paths if not self._bounds.obstacle(path)]

    def _matches(self, folder: str, part: str) -> list[str]:
        if not any(sign in part for sign in "*?["):
            return [os.path.normpath(os.path.join(folder, part))]
        if self._bounds.obstacle(folder):
            return []
        entries = {name: kind for name, kind in entries_of(self._tree, folder).items() if name not in _NEVER}
        if part != "**":
            return [os.path.join(folder, name) for name in entries if fnmatchcase(name, part)]
        subfolders = [os.path.join(folder, name) for name, kind in entries.items() if kind == FOLDER]
        return [folder, *(match for subfolder in subfolders for match in self._matches(subfolder, part))]
