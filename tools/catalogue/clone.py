"""Files of any commit of a git repository, without a checkout."""

import os
import posixpath
import subprocess
import threading
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from opvitals.errors import UserError
from opvitals.helm.package import Files

_FOLDER, _LINK, _SUBMODULE = b"40000", b"120000", b"160000"
_MOST_LINKS = 8


class _Node(NamedTuple):
    mode: bytes
    id: str


class _Found(NamedTuple):
    path: str
    """Without links."""
    node: _Node


class Clone:
    """Remembers every object that it has read. Threads and forked processes may share one."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._objects: dict[str, bytes | None] = {}
        self._trees: dict[str, dict[str, _Node]] = {}
        self._readers: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()

    def git(self, *arguments: str, text: str = "") -> list[str]:
        """The lines that a command prints. Raises UserError."""
        command = ["git", "-C", str(self._path), *arguments]
        done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", errors="replace", check=False)
        if done.returncode:
            raise UserError(f"{self._path}: git {arguments[0]} failed: {done.stderr.strip()}")
        return done.stdout.splitlines()

    def read(self, object_id: str) -> bytes | None:
        """None if the clone lacks it, as one without large files does."""
        with self._lock:
            if object_id not in self._objects:
                self._objects[object_id] = self._ask(object_id)
            return self._objects[object_id]

    def file(self, commit: str, path: str) -> bytes | None:
        found = self._resolve(commit, path)
        return self.read(found.node.id) if found and found.node.mode != _FOLDER else None

    def folder(self, commit: str, path: str, is_wanted: Callable[[str], bool]) -> Files:
        """`is_wanted` is asked about each path within the folder; those of folders end in a slash."""
        files: Files = {}

        def walk(real: str, node: _Node, prefix: str, above: frozenset[str]) -> None:
            for name, child in self._tree(node.id).items():
                child_path = posixpath.join(real, name)
                found = self._resolve(commit, child_path) if child.mode == _LINK else _Found(child_path, child)
                if not found or found.node.mode == _SUBMODULE:
                    continue
                if found.node.mode == _FOLDER:
                    if found.path not in above and is_wanted(f"{prefix}{name}/"):
                        walk(*found, f"{prefix}{name}/", above | {found.path})
                elif is_wanted(prefix + name) and (content := self.read(found.node.id)) is not None:
                    files[prefix + name] = content

        top = self._resolve(commit, path)
        if top and top.node.mode == _FOLDER:
            walk(*top, "", frozenset([top.path]))
        return files

    def _resolve(self, commit: str, path: str, links: int = 0) -> _Found | None:
        """None if the path leads nowhere or out of the repository."""
        content = self.read(commit)
        if content is None or links > _MOST_LINKS or posixpath.isabs(path):
            return None
        node = _Node(_FOLDER, content.split(None, 2)[1].decode())
        parts = [part for part in posixpath.normpath(path).split("/") if part != "."]
        for index, name in enumerate(parts):
            child = self._tree(node.id).get(name) if node.mode == _FOLDER else None
            if child is None:
                return None
            if child.mode == _LINK:
                target = os.fsdecode(self.read(child.id) or b"/")
                return self._resolve(commit, posixpath.join("", *parts[:index], target, *parts[index + 1 :]), links + 1)
            node = child
        return _Found("/".join(parts), node)

    def _tree(self, tree_id: str) -> dict[str, _Node]:
        if tree_id not in self._trees:
            data, start, nodes = self.read(tree_id) or b"", 0, {}
            # Each record is "MODE NAME", a zero byte, and the id in binary.
            while start < len(data):
                zero = data.index(b"\0", start)
                mode, _, name = data[start:zero].partition(b" ")
                start = zero + 1 + len(tree_id) // 2
                nodes[os.fsdecode(name)] = _Node(mode, data[zero + 1 : start].hex())
            self._trees[tree_id] = nodes
        return self._trees[tree_id]

    def _ask(self, object_id: str) -> bytes | None:
        reader = self._reader()
        assert reader.stdin and reader.stdout
        reader.stdin.write(f"{object_id}\n".encode())
        reader.stdin.flush()
        header = reader.stdout.readline().split()
        if not header:
            raise UserError(f"{self._path}: git cat-file stopped at {object_id}.")
        if header[-1] == b"missing":
            return None
        return reader.stdout.read(int(header[2]) + 1)[:-1]

    def _reader(self) -> "subprocess.Popen[bytes]":
        # A forked process must not share its parent's pipe.
        if os.getpid() not in self._readers:
            command = ["git", "-C", str(self._path), "cat-file", "--batch"]
            reader = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self._readers[os.getpid()] = reader
            weakref.finalize(self, _stop, reader, os.getpid())
        return self._readers[os.getpid()]


def _stop(reader: "subprocess.Popen[bytes]", owner: int) -> None:
    if owner == os.getpid():
        reader.kill()
        reader.communicate()
