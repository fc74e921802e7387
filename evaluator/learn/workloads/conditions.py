"""From a table of what was rendered to a JMESPath condition over the values."""

import json
import re
from collections.abc import Sequence
from typing import Any

from ...knowledge.expression import is_true
from ...namedtuples import NamedTuple
from ..lab.changes import UNSET, Path
from .knobs import Knob, markers_in

ALWAYS = "`true`"
NEVER = "`false`"
Cell = tuple[int, ...]
"""The position of one choice for each variable."""
Table = dict[Cell, bool]
"""A cell that it lacks may be either."""


class Variable(NamedTuple):
    knob: Knob
    choices: tuple[Any, ...]

    def value(self, index: int) -> Any:
        return self.knob.default if self.choices[index] is UNSET else self.choices[index]


def spelt(path: Path) -> str:
    return ".".join(key if re.fullmatch(r"[A-Za-z_]\w*", key, re.A) else f'"{key}"' for key in path)


def reads_a_value(spec: Any) -> bool:
    """Whether a value spec holds a values path, which is a text that starts with a dot, at any depth."""
    return "'." in repr(spec)


def condition(variables: Sequence[Variable], table: Table) -> str:
    if all(table.values()):
        return ALWAYS
    if not any(table.values()):
        return NEVER
    groups = _groups(table)
    rests = [condition(variables[1:], rest) for _, rest in groups]
    if len(groups) == 1:
        return rests[0]
    every = [index for indexes, _ in groups for index in indexes]
    tests = [_test(variables[0], indexes, [i for i in every if i not in indexes]) for indexes, _ in groups]
    if len(groups) == 2 and ALWAYS in rests:
        settled = rests.index(ALWAYS)
        return _any_of([tests[settled], rests[1 - settled]])
    return _any_of([all_of([test, rest]) for test, rest in zip(tests, rests, strict=True)])


def _groups(table: Table) -> list[tuple[list[int], Table]]:
    """The first variable's choices that make no difference to each other, with the table of the other variables."""
    groups: list[tuple[list[int], Table]] = []
    for index in sorted({cell[0] for cell in table}):
        rest = {cell[1:]: holds for cell, holds in table.items() if cell[0] == index}
        for indexes, shared in groups:
            if all(shared.get(cell, holds) == holds for cell, holds in rest.items()):
                indexes.append(index)
                shared |= rest
                break
        else:
            groups.append(([index], rest))
    return groups


def _test(variable: Variable, inside: list[int], outside: list[int]) -> str:
    """The most general test that tells the two sets of choices apart."""
    name = spelt(variable.knob.path)
    yes, no = ([variable.value(index) for index in each] for each in (inside, outside))
    for text, holds in ((name, is_true), (f"to_number({name}) > `1`", _is_several)):
        if all(map(holds, yes)) and not any(map(holds, no)):
            return text
        if all(map(holds, no)) and not any(map(holds, yes)):
            return f"!({text})"
    # A marker stands for every value that was not tried.
    if any(map(markers_in, yes)) or (not any(map(markers_in, no)) and len(no) < len(yes)):
        return all_of([f"{name} != {_literal(value)}" for value in no])
    return _any_of([f"{name} == {_literal(value)}" for value in yes])


def _is_several(value: Any) -> bool:
    return type(value) in (int, float) and value > 1


def _literal(value: Any) -> str:
    if isinstance(value, str) and re.fullmatch(r"[\w ./:-]*", value):
        return f"'{value}'"
    return "`" + json.dumps(value).replace("`", "\\`") + "`"


def all_of(terms: list[str]) -> str:
    terms = [term for term in dict.fromkeys(terms) if term != ALWAYS]
    if NEVER in terms:
        return NEVER
    if len(terms) < 2:
        return terms[0] if terms else ALWAYS
    return " && ".join(f"({term})" if "||" in term else term for term in terms)


def _any_of(terms: list[str]) -> str:
    return " || ".join(term for term in dict.fromkeys(terms) if term != NEVER) or NEVER
