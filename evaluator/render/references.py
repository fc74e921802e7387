"""The values that templates may read. These are only candidates: a render shows which of them act."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from .chart import Keys

EACH = "*"
"""Stands for every entry of what a `range` goes over."""
_VALUES = "Values"
_ACTION = re.compile(r"\{\{-?\s*(.*?)\s*-?\}\}", re.S)
_CHAIN = re.compile(r"(?<![\w.$])(\$\w*|(?=\.))((?:\.[\w\0]+)*)\.?")
_INDEX = re.compile(r"\b(?:index|get) +([$.][\w.\0]*)((?: +\"[^\".]+\")+)")
_DIG = re.compile(r"\bdig((?: +\"[^\".]+\")+) +(?:\"[^\"]*\"|\([^()]*\)|\w+) +([$.][\w.\0]*)")
_GROUP = re.compile(r"\(\s*([$.][\w.\0]*)(?:\s*\|\s*default (?:dict|\(dict\)))?\s*\)(?=\.)")
_STRING = re.compile(r'"(?:\\.|[^"\\])*"|`[^`]*`')
_ASSIGNMENT = re.compile(r"(?:(?:else )?(?:with|range|if) )?(?:\$\w+\s*,\s*)?(\$\w+)\s*:?=")
_MOST_MEANINGS = 12
_Meanings = list[Keys]
# What the dot is inside a `define`: the chart's context, or anything that was passed to a helper.
_ANY = "?"


@lru_cache(maxsize=64)
def references(templates: tuple[str, ...]) -> dict[Keys, str]:
    """Each path beneath .Values, with the text of the actions that name it."""
    found: dict[Keys, set[str]] = defaultdict(set)
    for template in templates:
        for path, action in _chains(template):
            found[path].add(action)
    paths = {path[1:]: " ".join(sorted(actions)) for path, actions in found.items() if path[:1] == (_VALUES,)}
    passed = [path for path, actions in paths.items() if re.search(r"\b(?:include|template|dict) ", actions)]
    for path, actions in found.items():
        # A helper that is handed a dict finds the values one key down.
        for tail in (path[1:], path[2:]) if path[:1] == (_ANY,) else ():
            paths |= {holder + tail: " ".join(sorted(actions)) for holder in passed if holder + tail not in paths}
    return {path: actions for path, actions in paths.items() if path}


def _chains(template: str) -> Iterable[tuple[Keys, str]]:
    dots: list[_Meanings] = [[()]]
    variables: dict[str, _Meanings] = {}
    for action in _ACTION.findall(template):
        word = re.split(r"\W", action)[0]
        if action.startswith("/*"):
            continue
        if word == "end":
            dots = dots[:-1] or dots
            continue
        if word == "else" and len(dots) > 1:
            dots[-1] = dots[-2]
        assigned = _ASSIGNMENT.match(action)
        meanings = _meanings(action[assigned.end() if assigned else 0 :], dots[-1], variables)
        yield from ((path, action) for path in meanings)
        meanings = [(*path, EACH) if word == "range" else path for path in meanings][:_MOST_MEANINGS]
        if assigned:
            earlier = [] if ":=" in assigned[0] else variables.get(assigned[1], [])
            variables[assigned[1]] = (meanings + earlier)[:_MOST_MEANINGS]
        if word in ("define", "block"):
            dots.append([(_ANY,)])
        elif word in ("with", "range", "if"):
            dots.append(dots[-1] if word == "if" else meanings)
        elif action.startswith("else with"):
            dots[-1] = meanings


def _meanings(action: str, dot: _Meanings, variables: dict[str, _Meanings]) -> _Meanings:
    def chained(start: str, keys: str) -> str:
        return start.rstrip(".") + "".join(f".{key}".replace("-", "\0") for key in re.findall(r'"([^"]+)"', keys))

    for _ in range(4):
        action = _INDEX.sub(lambda match: chained(match[1], match[2]), action)
        action = _GROUP.sub(r"\1", _DIG.sub(lambda match: chained(match[2], match[1]), action))
    found: _Meanings = []
    for variable, chain in _CHAIN.findall(_STRING.sub('""', action)):
        keys = tuple(chain.replace("\0", "-").split(".")[1:])
        if _VALUES in keys:
            found.append(keys[keys.index(_VALUES) :])
        else:
            found += [start + keys for start in (variables.get(variable, []) if variable else dot)]
    return list(dict.fromkeys(found))
