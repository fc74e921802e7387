"""Splits a Go template into its actions, and its named templates."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..namedtuples import NamedTuple
from ..patterns import regex

_STRING = r""""(?:\\.|[^"\\])*"|`[^`]*`"""
ACTION = regex(rf"""\{{\{{-?\s*/\*.*?\*/\s*-?\}}\}}|\{{\{{-?((?:{_STRING}|[^"`])*?)-?\}}\}}""", re.S)
_TOKEN = regex(rf"""{_STRING}|:=|\)(?:\.\w+)*|[(|=,]|[^\s()|,=:"`]+""", re.S)
OPENERS = ("if", "with", "range", "define", "block")
Action = list[str]
"""Its tokens."""


class Body(NamedTuple):
    actions: list[Action]
    text: str


class Parsed(NamedTuple):
    main: Body
    named: dict[str, Body]


@lru_cache(maxsize=1024)
def parsed(text: str) -> Parsed:
    main: list[Action] = []
    named: dict[str, Body] = {}
    inner: list[Action] = []
    name, start, depth = "", 0, 0
    for match in ACTION.finditer(text):
        tokens = _TOKEN.findall(match[1] or "")
        if not tokens:
            continue
        if not depth and tokens[0] == "define" and len(tokens) > 1:
            name, start, depth, inner = tokens[1][1:-1], match.start(), 1, []
        elif not depth:
            main.append(tokens)
        else:
            if tokens[0] in OPENERS:
                depth += 1
            elif tokens[0] == "end":
                depth -= 1
            if depth:
                inner.append(tokens)
            else:
                named[name] = Body(inner, text[start : match.end()])
    return Parsed(Body(main, text), named)


def named_in(texts: Iterable[str]) -> dict[str, Body]:
    """The first to define a name wins, so a parent's templates go before its subcharts'."""
    defining = [text for text in texts if "define " in text]
    return {name: body for text in reversed(defining) for name, body in parsed(text).named.items()}
