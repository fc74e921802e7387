"""Recognises Go and Jinja templates, and values that something else will fill in."""

import re

from ..patterns import regex
from .noise import blank

_ACTION = regex(r"\{\{(?:(?!\{\{).)*?\}\}|\{%(?:(?!\{%).)*?%\}|\{#(?:(?!\{#).)*?#\}", re.S)
_PLACEHOLDER = regex(r"\$\{[^}]{0,200}\}?|\{\{.{0,200}?\}\}|\{\{|\{%|<path:[^>]{0,200}>|^ENC\[|^ref\+\w+://")
HIDDEN = "${}"
"""Stands where mask() took out an action that had a line to itself, and so may add or remove keys."""


def placeholder(text: str) -> str:
    """Why the final value of this string is not known; empty if it is."""
    match = _PLACEHOLDER.search(text)
    if not match:
        return ""
    if match[0] == "ENC[":
        return "it is encrypted"
    return "it is filled in by a template" if match[0][0] == "{" or "{~" in match[0] else "it is substituted later"


def has_actions(text: str) -> bool:
    return "{{" in text or "{%" in text or "{#" in text


def mask(text: str) -> str:
    """The text as YAML of the same length: an action in a value becomes a placeholder, one on its own a comment."""

    def replace(match: re.Match[str]) -> str:
        action = match[0]
        head, newline, tail = action.partition("\n")
        before = text[max(match.start() - 200, 0) : match.start()].rpartition("\n")[2]
        after = text[match.end() : match.end() + 200].partition("\n")[0]
        if not before.strip() and not _ACTION.sub("", after).strip():
            return f"#{HIDDEN}".ljust(len(head))[: len(head)] + newline + blank(tail)
        return ("${".ljust(len(head) - 1, "~") + "}")[: len(head)] + newline + blank(tail)

    return _ACTION.sub(replace, text)
