"""Reads a large CRD without building its schemas, which are most of a render's bytes and are seldom needed.

The syntax of the whole document is still checked, and Document.complete() builds the rest.
"""

import re
from functools import lru_cache
from typing import Any

import yaml

from ..errors import Unreadable
from ..patterns import regex
from .builder import Parser, build

_LEFT_OUT = "(not built yet)"
_WORTHWHILE = 10_000
_SCHEMA = regex(r"openAPIV3Schema:[ \t]*\r?\n")
# Only a full build checks aliases and tells a template; deep brackets make even the syntax check slow.
# Each pattern starts with its rarest character, which makes its search several times quicker.
_NEEDS_BUILDING = [
    regex(pattern)
    for pattern in (r"&(?<=[:,-] &)", r"\*(?<=[:,-] \*)\w", r"\[(?:[&*]\w|\[\[)", r"\{\{(?:\{|(?<=: \{\{))")
]


def abridged(text: str) -> Any:
    """The data with a mark in place of each schema; None if this is no such document, or anything is unusual."""
    if not _WORTHWHILE < len(text) < 8_000_000 or "\nkind: CustomResourceDefinition" not in text:
        return None
    return _without_schemas(text)


@lru_cache(maxsize=64)
def _without_schemas(text: str) -> Any:
    """Each cluster has its copy of the same CRDs. They share the data, and so the schemas once one is completed."""
    if not hasattr(Parser, "raw_parse") or any(sign.search(text) for sign in _NEEDS_BUILDING):
        return None
    pieces, position = [], 0
    while key := _SCHEMA.search(text, position):
        indent = key.start() - text.rfind("\n", 0, key.start()) - 1
        end = re.compile(rf"\n(?!{' ' * (indent + 1)}) *[^\s#]").search(text, key.end() - 1)
        pieces.append(f'{text[position : key.start()]}openAPIV3Schema: "{_LEFT_OUT}"')
        position = end.start() if end else len(text)
    try:
        Parser(text).raw_parse()
        data = build("".join(pieces) + text[position:]).data
        # Each cut must have been a version's schema, and not text that looks like one.
        marks = [version["schema"]["openAPIV3Schema"] for version in data["spec"]["versions"]]
        return data if data["kind"] == "CustomResourceDefinition" and marks == [_LEFT_OUT] * len(pieces) else None
    except (yaml.YAMLError, Unreadable, UnicodeError, LookupError, TypeError):
        return None
