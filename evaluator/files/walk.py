"""Finds the YAML and JSON files under a folder, honouring .gitignore."""

import contextlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from ..errors import Unreadable
from ..syntax.file import read_bytes

EXTENSIONS = (".yaml", ".yml", ".json", ".yaml.gotmpl")
_NEVER = {".git", "node_modules", ".terraform"}
_Ignore = tuple[str, Callable[[str], bool | None]]


def repository_root(path: str) -> str | None:
    return next((folder for folder in ancestors(path) if os.path.exists(os.path.join(folder, ".git"))), None)


def ancestors(path: str) -> Iterator[str]:
    """The path itself, then each folder above it."""
    yield path
    while (parent := os.path.dirname(path)) != path:
        yield (path := parent)


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def matcher(patterns: Iterable[str]) -> Callable[[str], bool | None]:
    """Matches relative paths as .gitignore does: true, false after a `!` pattern, or None if no pattern applies."""
    lines = [line for line in patterns if line.strip() and not line.startswith("#")]
    # Compiling a long .gitignore takes longer than a scan, so only the patterns whose text is in a path are.
    hints = [max(re.split(r"\[.*\]|\\.|[*?/!\s]", line), key=len) for line in lines]

    @cache
    def spec(indexes: tuple[int, ...]) -> Any:
        from pathspec import GitIgnoreSpec

        valid: list[Any] = []
        for index in indexes:
            # git passes over a malformed pattern too.
            with contextlib.suppress(ValueError, re.error):
                valid += GitIgnoreSpec.from_lines([lines[index]]).patterns
        return GitIgnoreSpec(valid)

    def matches(path: str) -> bool | None:
        indexes = tuple(index for index, hint in enumerate(hints) if hint in path)
        verdict: bool | None = spec(indexes).check_file(path).include if indexes else None
        return verdict

    return matches


def walk(folder: str) -> Iterator[str]:
    """In a stable order. Links to folders are not followed. A folder that cannot be listed is yielded itself."""
    root = repository_root(folder)
    above = [parent for parent in ancestors(folder) if root and is_within(parent, root)][:0:-1]
    inherited = [_ignore(parent) for parent in above if os.path.isfile(os.path.join(parent, ".gitignore"))]
    # A folder that was asked for by name is read even where git ignores it.
    if any(_ignored(parent + "/", inherited) for parent in (*above[1:], folder)):
        inherited = []
    pending = [(folder, inherited)]
    while pending:
        current, ignores = pending.pop()
        try:
            with os.scandir(current) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError:
            yield current
            continue
        if "pyvenv.cfg" in entries and current != folder:
            continue
        if ".gitignore" in entries:
            ignores = [*ignores, _ignore(current)]
        folders = []
        for name, entry in sorted(entries.items()):
            if entry.is_dir(follow_symlinks=False):
                if name not in _NEVER and not _ignored(entry.path + "/", ignores):
                    folders.append((entry.path, ignores))
            elif (name.lower().endswith(EXTENSIONS) or name == "Kustomization") and not _ignored(entry.path, ignores):
                yield entry.path
        pending += reversed(folders)


def _ignore(folder: str) -> _Ignore:
    try:
        lines = read_bytes(os.path.join(folder, ".gitignore")).decode("utf-8-sig", "replace").splitlines()
    except Unreadable:
        lines = []
    return os.path.join(folder, ""), matcher(lines)


def _ignored(path: str, ignores: list[_Ignore]) -> bool:
    for prefix, matches in reversed(ignores):
        if path.startswith(prefix) and (verdict := matches(path[len(prefix) :])) is not None:
            return verdict
    return False
