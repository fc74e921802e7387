"""The stacks of values files that `valuesLayers` in the configuration declares, as a script would join them."""

import re
from collections.abc import Iterator
from itertools import product
from math import prod

from ...config import Config
from ...files.paths import joined, relative_to
from ...files.tree import FOLDER
from ...patterns import regex
from ...syntax import datafile
from ...syntax.workspace import Workspace

_KEY = "valuesLayers"
_VARIABLE = regex(r"\$\{(\w+)\}|\$(\w+)")
_MOST_COMBINATIONS = 1000
Stack = tuple[str, ...]
"""Paths, the lowest layer first."""
_Matches = dict[Stack, list[str]]
"""The files of one layer, by the values that they give its variables."""


def declared_stacks(config: Config, workspace: Workspace) -> list[tuple[str, Stack]]:
    """Each with the folder that its paths are relative to."""
    if _KEY not in config.data or not workspace.bounds.contains(config.folder):
        return []
    found: dict[tuple[str, Stack], None] = {}
    for number, entry in enumerate(config.data[_KEY]):
        paths = (path for each in entry.get("folders", ["."]) for path in workspace.walker.glob(config.folder, each))
        folders = [path for path in paths if workspace.tree.kind(path) == FOLDER]
        if not folders:
            datafile.fail(config.document, (_KEY, number, "folders"), "no folder in the repository matches `folders`")
        try:
            stacks = [(folder, stack) for folder in folders for stack in _stacks(folder, entry["files"], workspace)]
        except OverflowError:
            cause = f"the variables make more than {_MOST_COMBINATIONS:,} stacks in one folder; split the entry"
            datafile.fail(config.document, (_KEY, number, "files"), cause)
        if not stacks:
            start = "each of `folders`" if "folders" in entry else "the configuration's folder"
            datafile.fail(config.document, (_KEY, number, "files"), f"none of `files` exists; they start at {start}")
        found |= dict.fromkeys(stacks)
    return list(found)


def _stacks(folder: str, patterns: list[str], workspace: Workspace) -> list[Stack]:
    """One for each value that the variables take in the names of the files."""
    patterns = [relative_to(joined(folder, each), folder) for each in patterns]
    named = {joined(folder, each) for each in patterns}
    layers = [(_variables(each), _matches(folder, each, named, workspace)) for each in patterns]
    values: dict[str, set[str]] = {}
    for variables, matches in layers:
        for position, variable in enumerate(variables):
            values.setdefault(variable, set()).update(each[position] for each in matches)
    choices = [sorted(each) or [""] for each in values.values()]
    if len(values) > 1 and prod(map(len, choices)) > _MOST_COMBINATIONS:
        raise OverflowError
    stacks: dict[Stack, None] = {}
    for combination in product(*choices):
        chosen = dict(zip(values, combination, strict=True))
        files = (matches.get(tuple(chosen[name] for name in variables), []) for variables, matches in layers)
        stacks[tuple(dict.fromkeys(path for each in files for path in each))] = None
    return [stack for stack in (_fullest(list(stacks)) if len(values) > 1 else stacks) if stack]


def _fullest(stacks: list[Stack]) -> Iterator[Stack]:
    """A combination for which no file was written is a part of another, and nobody deploys it."""
    sets = list(map(frozenset, stacks))
    return (stack for stack, own in zip(stacks, sets, strict=True) if not any(own < other for other in sets))


def _variables(pattern: str) -> list[str]:
    return [braced or bare for braced, bare in _VARIABLE.findall(pattern)]


def _matches(folder: str, pattern: str, named: set[str], workspace: Workspace) -> _Matches:
    """A file that another layer names in full keeps that place."""
    paths = sorted(filter(workspace.is_file, workspace.walker.glob(folder, _VARIABLE.sub("*", pattern))))
    texts = _VARIABLE.split(pattern)[::3]
    expression = "([^/]+)".join(map(_as_expression, texts))
    matches: _Matches = {}
    for path in paths:
        match = re.fullmatch(expression, relative_to(path, folder))
        if match and (path not in named or path == joined(folder, pattern)):
            matches.setdefault(match.groups(), []).append(path)
    return matches


def _as_expression(glob: str) -> str:
    wildcards = {"**/": "(?:.*/)?", "*": "[^/]*", "?": "[^/]"}
    parts = re.findall(r"\*\*/|.", re.sub(r"\[[^]]+\]", "?", glob))
    return "".join(wildcards.get(part, re.escape(part)) for part in parts)
