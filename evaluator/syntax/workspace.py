"""The files of one scan: which may be read, and which are reported on."""

import os
from collections.abc import Callable, Iterable, Mapping

from ..errors import Unreadable
from ..files.walk import is_within, repository_root
from .file import File, load, read_bytes, refused


class Workspace:
    """All paths are absolute."""

    def __init__(self, paths: Iterable[str], overlay: Mapping[str, bytes], progress: Callable[[str], None]) -> None:
        self.named: dict[str, bool] = {}
        """The files to report on, and whether each was named by itself rather than through its folder."""
        self.set_aside: set[str] = set()
        """Context files that have nothing to do with the named ones."""
        self.files: dict[str, File] = {}
        self._overlay = overlay
        self._progress = progress
        self._bounds: set[str] = set()
        folders = {path if os.path.isdir(path) else os.path.dirname(path) for path in paths}
        for folder in folders:
            root = repository_root(folder)
            self._bounds.update(map(os.path.realpath, [root] if root else [folder, os.getcwd()]))

    def contains(self, path: str) -> bool:
        real = os.path.realpath(path)
        return any(is_within(real, bound) for bound in self._bounds)

    def root_of(self, path: str) -> str:
        """What paths from "the repository's root" start at."""
        real = os.path.realpath(path)
        outermost = min((bound for bound in self._bounds if is_within(real, bound)), key=len, default=os.getcwd())
        return repository_root(os.path.dirname(path)) or outermost

    def obstacle(self, path: str) -> str:
        """Why a path that a file refers to cannot be followed; empty if it can."""
        if "\0" in path or not path.isprintable():
            return "is not a valid path"
        if not self.contains(path):
            return "is outside the repository, so it was not read"
        return "" if os.path.exists(path) else "does not exist"

    def add_piped(self, path: str, data: bytes) -> None:
        self.named[path] = True
        self.files[path] = load(path, data, True, self._progress)

    def file(self, path: str) -> File:
        if path not in self.files:
            self._progress(f"reading file {len(self.files) + 1:,}")
            try:
                if os.path.islink(path) and not self.named.get(path) and not self.contains(path):
                    raise Unreadable("it links to a file outside the repository, which was not read")
                data = self._overlay[path] if path in self._overlay else read_bytes(path)
                self.files[path] = load(path, data, progress=self._progress)
            except Unreadable as error:
                self.files[path] = refused(path, error)
        return self.files[path]

    def involves_named(self, files: Iterable[str]) -> bool:
        return not self.named.keys().isdisjoint(files)
