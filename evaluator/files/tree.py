"""The four questions that a scan may ask about files, and two things that answer them. All paths are absolute."""

import os
import stat
from collections.abc import Mapping
from typing import Protocol

from ..errors import Unreadable
from . import limits
from .paths import ancestors

FILE = "file"
FOLDER = "folder"
LINK = "link"
OTHER = "other"
MISSING = "missing"
_LARGER = "it is larger than {} MB"
TOO_LARGE = _LARGER.format(limits.FILE_BYTES // 2**20)
# Without O_NONBLOCK, opening a FIFO waits for a writer.
_READING = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class FileTree(Protocol):
    def read(self, path: str) -> bytes:
        """Raises Unreadable."""

    def list(self, folder: str) -> dict[str, str]:
        """The kind of each entry, by name and in order. Links are not followed. Raises Unreadable."""

    def kind(self, path: str) -> str:
        """FILE, FOLDER, OTHER or MISSING, after following links."""

    def resolve(self, path: str) -> str:
        """The path without links."""


class Disk:
    """Remembers what it has seen, so one instance serves one look at the files."""

    def __init__(self) -> None:
        self._listings: dict[str, dict[str, str]] = {}
        self._kinds: dict[str, str] = {}
        self._resolved: dict[str, str] = {}

    def read(self, path: str) -> bytes:
        return read_at_most(path, limits.FILE_BYTES)

    def list(self, folder: str) -> dict[str, str]:
        if folder not in self._listings:
            try:
                with os.scandir(folder) as entries:
                    self._listings[folder] = dict(sorted([(entry.name, _kind_of(entry)) for entry in entries]))
            except OSError as error:
                raise Unreadable(str(error.strerror).lower()) from None
        return self._listings[folder]

    def kind(self, path: str) -> str:
        folder, _, name = path.rpartition(os.sep)
        listed = self._listings[folder].get(name, LINK) if folder in self._listings else LINK
        if listed != LINK:
            return listed
        if path not in self._kinds:
            self._kinds[path] = _kind_at(path)
        return self._kinds[path]

    def resolve(self, path: str) -> str:
        if path not in self._resolved:
            folder, _, name = path.rpartition(os.sep)
            if folder in self._listings and self._listings[folder].get(name, LINK) != LINK:
                real = self.resolve(folder)
                self._resolved[path] = path if real == folder else f"{real}{os.sep}{name}"
            else:
                self._resolved[path] = _real(path)
        return self._resolved[path]


def read_at_most(path: str, most: int) -> bytes:
    """Raises Unreadable."""
    try:
        descriptor = os.open(path, _READING)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("it is not a regular file; to scan a pipe, pass - and write to standard input")
            if (size := status.st_size) > most:
                raise Unreadable(_LARGER.format(most // 2**20))
            data = os.read(descriptor, size)
            while len(data) < size and (more := os.read(descriptor, size - len(data))):
                data += more
            return data
        finally:
            os.close(descriptor)
    except OSError as error:
        raise Unreadable(str(error.strerror).lower()) from None


def _kind_of(entry: os.DirEntry[str]) -> str:
    if entry.is_file(follow_symlinks=False):
        return FILE
    if entry.is_dir(follow_symlinks=False):
        return FOLDER
    return LINK if entry.is_symlink() else OTHER


def _kind_at(path: str) -> str:
    try:
        mode = os.stat(path).st_mode
    except (OSError, ValueError):
        return MISSING
    if stat.S_ISDIR(mode):
        return FOLDER
    return FILE if stat.S_ISREG(mode) else OTHER


def _real(path: str) -> str:
    try:
        return os.path.realpath(path)
    except ValueError:  # A name that this system cannot spell.
        return path


class Overlay:
    """Another tree, with new contents for some of its files. `contents` is keyed by resolved paths."""

    def __init__(self, beneath: FileTree, contents: Mapping[str, bytes]) -> None:
        self._beneath = beneath
        self._contents = contents

    def read(self, path: str) -> bytes:
        real = self.resolve(path)
        return self._contents[real] if real in self._contents else self._beneath.read(path)

    def list(self, folder: str) -> dict[str, str]:
        return self._beneath.list(folder)

    def kind(self, path: str) -> str:
        return self._beneath.kind(path)

    def resolve(self, path: str) -> str:
        return self._beneath.resolve(path)


def entries_of(tree: FileTree, folder: str) -> dict[str, str]:
    """Nothing, if the folder cannot be listed."""
    try:
        return tree.list(folder)
    except Unreadable:
        return {}


def text_of(tree: FileTree, path: str) -> str:
    """For files that are only searched. Empty if it cannot be read."""
    try:
        return tree.read(path).decode("utf-8-sig", "replace")
    except Unreadable:
        return ""


def is_repository(tree: FileTree, folder: str) -> bool:
    return tree.kind(os.path.join(folder, ".git")) != MISSING


def repository_root(tree: FileTree, folder: str) -> str | None:
    return next((each for each in ancestors(folder) if is_repository(tree, each)), None)
