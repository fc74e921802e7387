"""A chart's files, from a folder or a .tgz package."""

import gzip
import io
import os
import posixpath
import tarfile
import zlib
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase

from ..errors import Unreadable
from ..files.tree import FILE, FOLDER, FileTree, text_of

Files = dict[str, bytes]
"""By path within the chart, with forward slashes."""
# Helm's own limit on an unpacked chart.
_MOST_BYTES = 100 * 2**20
_MOST_FILES = 20_000
_TOO_LARGE = f"it holds more than {_MOST_BYTES // 2**20} MB or {_MOST_FILES:,} files"


def from_folder(tree: FileTree, folder: str, may_read: Callable[[str], bool]) -> Files:
    """Links that `may_read` refuses are left out. Raises Unreadable."""
    patterns = os.path.join(folder, ".helmignore")
    lines = (line.strip() for line in (text_of(tree, patterns) if may_read(patterns) else "").splitlines())
    ignored = [".git", *(line for line in lines if line and not line.startswith(("#", "!")))]

    def walk(parts: tuple[str, ...], above: frozenset[str]) -> Iterator[tuple[str, bytes]]:
        here = os.path.join(folder, *parts)
        for name in tree.list(here):
            path, relative = os.path.join(here, name), "/".join((*parts, name))
            kind = tree.kind(path)
            if not may_read(path) or any(_ignores(each, relative, kind == FOLDER) for each in ignored):
                continue
            if kind == FILE:
                yield relative, tree.read(path)
            elif kind == FOLDER and tree.resolve(path) not in above:
                yield from walk((*parts, name), above | {tree.resolve(path)})

    return _within_limits(walk((), frozenset([tree.resolve(folder)])))


def _ignores(pattern: str, path: str, is_folder: bool) -> bool:
    """As .helmignore means it: a pattern without a slash is about the last part of the path."""
    if pattern.endswith("/") and not is_folder:
        return False
    pattern = pattern.rstrip("/")
    if "/" not in pattern:
        return fnmatchcase(posixpath.basename(path), pattern)
    pattern = pattern.lstrip("/")
    return pattern.count("/") == path.count("/") and fnmatchcase(path, pattern)


def from_archive(data: bytes) -> Files:
    """Raises Unreadable."""
    try:
        # Helm writes an extra field in the gzip header, which mode "r|gz" of some Pythons misreads.
        with tarfile.open(fileobj=gzip.GzipFile(fileobj=io.BytesIO(data)), mode="r|") as archive:
            return _within_limits(_members(archive))
    except (tarfile.TarError, zlib.error, EOFError, OSError):
        raise Unreadable("it is not a chart package (.tgz)") from None


def _members(archive: tarfile.TarFile) -> Iterator[tuple[str, bytes]]:
    for member in archive:
        # All files lie in one folder, which is named after the chart.
        path = posixpath.normpath(member.name.replace("\\", "/")).partition("/")[2]
        if member.size > _MOST_BYTES:
            raise Unreadable(_TOO_LARGE)
        if ".." in path.split("/") or posixpath.isabs(path) or ":" in path.partition("/")[0]:
            raise Unreadable(f"the path {member.name} leads out of the package")
        if path and member.isfile() and (content := archive.extractfile(member)):
            yield path, content.read()


def _within_limits(entries: Iterator[tuple[str, bytes]]) -> Files:
    files, size = {}, 0
    for path, content in entries:
        files[path], size = content, size + len(content)
        if size > _MOST_BYTES or len(files) > _MOST_FILES:
            raise Unreadable(_TOO_LARGE)
    return dict(sorted(files.items()))


def templates_in(files: Files, folder: str = "") -> dict[str, str]:
    """By path within the chart in that folder, which ends with a slash."""
    paths = (path for path in files if path.startswith(f"{folder}templates/") and not path.endswith("NOTES.txt"))
    return {path.removeprefix(folder): files[path].decode("utf-8-sig", "replace") for path in paths}


def unpacked(files: Files) -> Files:
    """With each dependency's package replaced by a folder, at every depth. Raises Unreadable."""
    found: Files = {}
    for path, content in files.items():
        folder, name = posixpath.split(path)
        if name.endswith(".tgz") and posixpath.basename(folder) == "charts":
            inner = unpacked(from_archive(content))
            found |= {f"{path.removesuffix('.tgz')}/{each}": data for each, data in inner.items()}
        else:
            found[path] = content
    return found
