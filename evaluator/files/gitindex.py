"""The files that git tracks, read from its index so that no process is started. The format is gitformat-index(5)."""

import os
import struct

from ..errors import Unreadable
from .paths import joined
from .tree import FILE, FileTree, text_of

_STATUS_BYTES = 40
_EXTENDED = 0x4000


def tracked_paths(tree: FileTree, root: str) -> list[str]:
    """Relative to the root, with forward slashes. None at all if the index cannot be read."""
    git = os.path.join(root, ".git")
    if tree.kind(git) == FILE:
        git = joined(root, text_of(tree, git).removeprefix("gitdir:").strip())
    common = joined(git, text_of(tree, os.path.join(git, "commondir")).strip())
    is_sha256 = "objectformat = sha256" in text_of(tree, os.path.join(common, "config")).lower()
    try:
        return _entries(tree.read(os.path.join(git, "index")), 32 if is_sha256 else 20)
    except (Unreadable, struct.error, ValueError, IndexError):
        return []


def _entries(data: bytes, hash_bytes: int) -> list[str]:
    version, count = struct.unpack_from(">II", data, 4)
    paths, position, path = [], 12, b""
    for _ in range(count):
        start = position
        (flags,) = struct.unpack_from(">H", data, start + _STATUS_BYTES + hash_bytes)
        position += _STATUS_BYTES + hash_bytes + (4 if flags & _EXTENDED else 2)
        if version < 4:
            end = data.index(0, position)
            # One to eight NULs pad an entry to a multiple of eight bytes.
            path, position = data[position:end], start + (end - start + 8) // 8 * 8
        else:
            # Each path says how much of the previous one it drops.
            dropped, position = _varint(data, position)
            end = data.index(0, position)
            path, position = path[: len(path) - dropped] + data[position:end], end + 1
        paths.append(os.fsdecode(path))
    return paths


def _varint(data: bytes, position: int) -> tuple[int, int]:
    number = data[position] & 0x7F
    while data[position] & 0x80:
        position += 1
        number = (number + 1) << 7 | data[position] & 0x7F
    return number, position + 1
