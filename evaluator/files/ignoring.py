"""Patterns as .gitignore has them, which the configuration and Flux's .sourceignore use too."""

import contextlib
import os
import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

from .paths import ancestors, is_within
from .tree import FILE, FileTree, entries_of, text_of

Matcher = Callable[[str], bool | None]


def _literal_parts(pattern: str) -> list[str]:
    """Texts that are in every path that the pattern matches."""
    return re.split(r"\[.*\]|\\.|[*?/!\s]", pattern)


def telling_text(pattern: str) -> str:
    """The longest of them."""
    return max(_literal_parts(pattern), key=len)


def matcher(patterns: Iterable[str]) -> Matcher:
    """Matches relative paths as .gitignore does: true, false after a `!` pattern, or None if no pattern applies."""
    lines = [line for line in patterns if line.strip() and not line.startswith("#")]
    # Compiling a long .gitignore takes longer than a scan, so only the patterns whose text is in a path are.
    needs = [frozenset(filter(None, _literal_parts(line))) for line in lines]
    all_parts = frozenset[str]().union(*needs)

    @cache
    def parts_in(text: str) -> frozenset[str]:
        """No part has a slash in it, so each folder and each name is searched once."""
        return frozenset(filter(text.__contains__, all_parts))

    @cache
    def spec_for(in_folder: frozenset[str], in_name: frozenset[str]) -> Any:
        parts = in_folder | in_name
        possible = tuple(line for line, needed in zip(lines, needs, strict=True) if needed <= parts)
        return _spec(possible) if possible else None

    def matches(path: str) -> bool | None:
        folder, _, name = path.rpartition("/")
        spec = spec_for(parts_in(folder), parts_in(name))
        verdict: bool | None = None if spec is None else spec.check_file(path).include
        return verdict

    return matches


@lru_cache(maxsize=1024)
def _spec(lines: tuple[str, ...]) -> Any:
    from pathspec import GitIgnoreSpec

    valid: list[Any] = []
    for line in lines:
        # git passes over a malformed pattern too.
        with contextlib.suppress(ValueError, re.error):
            valid += GitIgnoreSpec.from_lines([line]).patterns
    return GitIgnoreSpec(valid)


class IgnoreFiles:
    """The files of one name, in `top` and the folders under it. As in git, one that is a link does not count."""

    def __init__(self, tree: FileTree, top: str, name: str) -> None:
        self._tree = tree
        self._top = top
        self._name = name
        self._in_force: dict[str, list[tuple[int, Matcher]]] = {}

    def ignores(self, folder: str, name: str) -> bool:
        """Whether a pattern matches this entry of the folder. The name of a subfolder ends in a slash."""
        path = f"{folder}{os.sep}{name}"
        for start, matches in self._matchers(folder):
            if (verdict := matches(path[start:])) is not None:
                return verdict
        return False

    def hides(self, path: str, is_folder: bool = False) -> bool:
        """Whether the path is ignored, or a folder that it is in."""
        for each in ancestors(path):
            folder, name = os.path.split(each)
            if not name or not is_within(folder, self._top):
                break
            if self.ignores(folder, f"{name}/" if is_folder or each != path else name):
                return True
        return False

    def _matchers(self, folder: str) -> list[tuple[int, Matcher]]:
        """The nearest first, each with the length of its own folder's path."""
        if folder not in self._in_force:
            parent = os.path.dirname(folder)
            found = self._matchers(parent) if folder not in (self._top, parent) else []
            if entries_of(self._tree, folder).get(self._name) == FILE:
                lines = text_of(self._tree, os.path.join(folder, self._name)).splitlines()
                found = [(len(os.path.join(folder, "")), matcher(lines)), *found]
            self._in_force[folder] = found
        return self._in_force[folder]
