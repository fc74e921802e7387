"""Arithmetic on absolute paths. Nothing here asks the disk."""

import os
from functools import lru_cache


def shown(path: str) -> str:
    """A path as the user would type it."""
    try:
        return relative_to(path, os.getcwd())
    except ValueError:  # Another drive.
        return path


@lru_cache(maxsize=16384)
def ancestors(path: str) -> tuple[str, ...]:
    """The path itself, then each folder above it."""
    found = [path]
    while (parent := _parent_of(found[-1])) != found[-1]:
        found.append(parent)
    return tuple(found)


_parent_of = lru_cache(maxsize=16384)(os.path.dirname)


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def joined(folder: str, relative: str) -> str:
    name = relative.removeprefix("./")
    is_plain_name = name[:1].isalnum() and "/" not in name and os.sep not in name
    if is_plain_name and not folder.endswith(os.sep):
        return f"{folder}{os.sep}{name}"
    return os.path.normpath(f"{folder}{os.sep}{relative}" if not os.path.isabs(relative) else relative)


def relative_to(path: str, folder: str) -> str:
    """With forward slashes, as patterns and stored paths have them."""
    inside = path.startswith(folder + os.sep)
    return (path[len(folder) + 1 :] if inside else os.path.relpath(path, folder)).replace(os.sep, "/")
