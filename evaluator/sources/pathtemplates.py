"""Paths of values files with a template in them, such as envs/{{ .env }}/values.yaml.

The files that exist show what the template stands for, so there is one release for each set of them that agrees.
"""

import glob
import os
import re

from ..files.paths import joined, relative_to
from ..patterns import regex
from ..tree.node import Node
from .reader import Reader

Filling = dict[str, str]
"""The text for each action."""
_ACTION = regex(r"\{\{-?\s*(.*?)\s*-?\}\}")
_MOST_FILLINGS = 2_000


def filled(path: str, filling: Filling) -> str:
    return _ACTION.sub(lambda match: filling.get(match[1], match[0]), path)


def fillings(paths: list[tuple[str, str]], names: tuple[str, ...], at: Node, reader: Reader) -> list[Filling]:
    """`paths` holds each path with the folder that it starts at, and `names` what the release is called.

    Files that match, but may as well be another release's, are claimed, so that none is judged as if it stood alone.
    """
    found: list[Filling] = []
    for folder, path in paths:
        matches = _matches(folder, path, reader) if "{{" in path else {}
        if _is_specific(path, names) and len(matches) * max(len(found), 1) <= _MOST_FILLINGS**2:
            found = _joined(found, list(matches.values()))
        else:
            for file in matches:
                reader.may_use(file, at)
    return found if 0 < len(found) <= _MOST_FILLINGS else [{}]


def names_no_file(folder: str, path: str, reader: Reader) -> bool:
    """Whether no file of the repository fits, whatever the actions stand for, even several folders."""
    top = reader.workspace.bounds.root_of(os.path.join(folder, "values.yaml"))
    if "{{" not in path or "${" in path or not path.endswith((".yaml", ".yml")) or any(sign in path for sign in "*?["):
        return False
    literals = _ACTION.split(relative_to(joined(folder, path), top))[::2]
    pieces = [piece for literal in literals if (piece := literal.strip("/"))]
    files = reader.workspace.walker.walk(top).files
    return not any(_holds_in_order(file.replace(os.sep, "/"), pieces) for file in files)


def _holds_in_order(file: str, pieces: list[str]) -> bool:
    rest = file
    for piece in pieces:
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return True


def _is_specific(path: str, names: tuple[str, ...]) -> bool:
    literal = _ACTION.sub("", path)
    has_fixed_name = not _ACTION.search(os.path.basename(path))
    return has_fixed_name or "values" in os.path.basename(literal) or any(name and name in literal for name in names)


def _matches(folder: str, path: str, reader: Reader) -> dict[str, Filling]:
    """Each file that the path may name. An action stands for a part of one name."""
    pieces = _ACTION.split(os.path.normpath(path).replace(os.sep, "/"))
    literals, actions = pieces[::2], pieces[1::2]
    if not 0 < len(actions) <= 4:
        return {}
    spelling = re.compile("([^/]*)".join(map(re.escape, literals)))
    matches = {}
    for file in reader.workspace.walker.glob(folder, "*".join(map(glob.escape, literals))):
        match = spelling.fullmatch(relative_to(file, folder))
        filling = dict(zip(actions, match.groups(), strict=True)) if match else {}
        if match and [filling[action] for action in actions] == list(match.groups()):
            matches[file] = filling
    return matches


def _joined(earlier: list[Filling], later: list[Filling]) -> list[Filling]:
    """Each pair that agrees, and then those that agree with none."""
    # Two fillings agree if it makes no difference which of them wins.
    pairs = [(one, other) for one in earlier for other in later if one | other == other | one]
    paired = {id(each) for pair in pairs for each in pair}
    return [one | other for one, other in pairs] + [each for each in (*earlier, *later) if id(each) not in paired]
