"""The values that templates may read. These are only candidates: a render shows which of them act."""

import re
from collections import defaultdict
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
_CALL = re.compile(r'\b(?:include|template) +"([^"]+)" +(\((?:[^()]|\([^()]*\))*\)|[^\s|)]+)')
_PAIR = re.compile(r'"(\w+)" +(\([^()]*\)|[$.][^\s)]*)')
_MOST_CALLS = 4


class _Reading:
    """A path starts with `Values`, or with the name of the helper whose dot it starts at."""

    def __init__(self) -> None:
        self.actions: dict[Keys, set[str]] = defaultdict(set)
        self.arguments: dict[Keys, set[Keys]] = defaultdict(set)
        """What each helper is handed: by its name, and by the key if that is a dict."""

    def read(self, template: str) -> None:
        dots: list[_Meanings] = [[]]
        variables: dict[str, _Meanings] = {}
        for action in _ACTION.findall(template):
            word = re.split(r"\W", action)[0]
            if word == "end":
                dots = dots[:-1] or dots
            elif word == "define":
                variables = {"$": [_helper(action.removeprefix("define").strip(' "'))]}
                dots.append(variables["$"])
            elif not action.startswith("/*"):
                self._read_action(action, word, dots, variables)

    def _read_action(self, action: str, word: str, dots: list[_Meanings], variables: dict[str, _Meanings]) -> None:
        if word == "else" and len(dots) > 1:
            dots[-1] = dots[-2]
        for name, argument in _CALL.findall(action):
            pairs = _PAIR.findall(argument) if "dict " in argument else []
            for keys, text in [((key,), text) for key, text in pairs] or [((), argument)]:
                self.arguments[_helper(name) + keys].update(_meanings(text, dots[-1], variables))
        assigned = _ASSIGNMENT.match(action)
        meanings = _meanings(action[assigned.end() if assigned else 0 :], dots[-1], variables)
        for path in meanings:
            self.actions[path].add(action)
        meanings = [(*path, EACH) if word == "range" else path for path in meanings][:_MOST_MEANINGS]
        if assigned:
            earlier = [] if ":=" in assigned[0] else variables.get(assigned[1], [])
            variables[assigned[1]] = (meanings + earlier)[:_MOST_MEANINGS]
        if word in ("with", "range", "if", "block"):
            dots.append(dots[-1] if word == "if" else meanings)
        elif action.startswith("else with"):
            dots[-1] = meanings

    def resolved(self, path: Keys, calls: int = 0) -> set[Keys]:
        if path[0] == _VALUES:
            return {path[1:]} if path[1:] else set()
        lengths = (1, 2)[: len(path)] if calls < _MOST_CALLS else ()
        handed = (start + path[length:] for length in lengths for start in self.arguments.get(path[:length], ()))
        return {each for outer in handed for each in self.resolved(outer, calls + 1)}


@lru_cache(maxsize=64)
def references(templates: tuple[str, ...]) -> dict[Keys, str]:
    """Each path beneath .Values, with the text of the actions that name it."""
    reading = _Reading()
    for template in templates:
        reading.read(template)
    found: dict[Keys, set[str]] = defaultdict(set)
    for path, actions in reading.actions.items():
        for each in reading.resolved(path):
            found[each] |= actions
    return {path: " ".join(sorted(actions)) for path, actions in found.items()}


def _helper(name: str) -> Keys:
    return (f"define {name}",)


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
