"""Recognises Go, Jinja, Terraform and ERB templates, and values that something else will fill in."""

import re
from functools import lru_cache

from ..patterns import regex
from .noise import blank

_ACTION = regex(
    # A function's first argument may be a string with actions of its own, as in krew's manifests.
    r'\{\{-? ?\w{1,40} "[^"\n]{0,500}"[^"{}\n]{0,200}\}\}'
    r"|\{\{(?:(?!\{\{).)*?\}\}|\{%(?:(?!\{%).)*?%\}|\{#(?:(?!\{#).)*?#\}",
    re.S,
)
_PLACEHOLDER = regex(r"\$\{[^}]{0,200}\}?|\{\{.{0,200}?\}\}|\{\{|\{%|%\{|<%|<path:[^>]{0,200}>|^ENC\[|^ref\+\w+://")
# Text in a block scalar is never at the left margin.
_DIRECTIVE = regex(
    r"^(?:\{[{%#]|[%$]\{|<%)|^ *(?:\{\{- ?(?:if|range|with|include|toYaml)\b|\{%-? ?(?:if|for)\b)"
    # Terraform's logic and functions, which no shell variable has.
    r"|%\{~? ?(?:if|for)\b|\$\{(?:[\w. =!\"]{1,80} \? |\w{1,30}\()"
    # A token that a generator replaces with whole lines.
    r"|^ *<[A-Z][A-Z0-9_]{2,80}>$",
    re.M,
)
# At the start of a line, with quotes of its own, or without any in a list in brackets.
_BREAKING = regex(r"""^\s*(?:\{[{%#]|[%$]\{|<%)|(?:\{\{|\$\{|<%)[^{}]{0,200}["`]|\[[^\]"']{0,200}\$\{\w+\}.*\]""")
# A value that starts with a token for sed or the like: @NAME@, %NAME% or {NAME}.
_TOKEN = regex(r"[:-] +(?:([@%]{1,2})[A-Z][A-Z0-9_]{1,80}\1|\{[A-Z][A-Z0-9_]{1,80}\}\S)")
SUBSTITUTED_LATER = "it is substituted later"
HIDDEN = "${}"
"""Stands where mask() took out an action that had a line to itself, and so may add or remove keys."""


@lru_cache(maxsize=4096)
def placeholder(text: str) -> str:
    """Why the final value of this string is not known; empty if it is."""
    if not ("{" in text or "<" in text or text.startswith(("ENC[", "ref+"))):
        return ""
    match = _PLACEHOLDER.search(text)
    if not match:
        return ""
    if match[0] == "ENC[":
        return "it is encrypted"
    return "it is filled in by a template" if match[0][0] in "{%" or "{~" in match[0] else SUBSTITUTED_LATER


def has_actions(text: str) -> bool:
    return "{{" in text or "{%" in text or "{#" in text


def has_directives(text: str) -> bool:
    """Whether it holds a template's logic, and not only its variables."""
    return ("{" in text or "<" in text) and bool(_DIRECTIVE.search(text))


def breaks_yaml(line: str) -> bool:
    return bool(_BREAKING.search(line[:2000]) or _TOKEN.search(line[:2000]))


def mask(text: str) -> str:
    """The text as YAML of the same length: an action in a value becomes a placeholder, one on its own a comment."""

    def replace(match: re.Match[str]) -> str:
        head, newline, tail = match[0].partition("\n")
        before = text[max(match.start() - 200, 0) : match.start()].rpartition("\n")[2]
        after = text[match.end() : match.end() + 200].partition("\n")[0]
        is_alone = not before.strip() and not _ACTION.sub("", after).strip()
        stand_in = _comment_of_length(len(head)) if is_alone else _placeholder_of_length(len(head))
        return stand_in + newline + blank(tail)

    return _ACTION.sub(replace, text)


def _comment_of_length(length: int) -> str:
    return f"#{HIDDEN}".ljust(length)[:length]


def _placeholder_of_length(length: int) -> str:
    return f"${{{'~' * (length - 3)}}}"[:length]
