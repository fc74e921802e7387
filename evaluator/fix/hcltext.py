"""Writes Terraform's syntax the way `tofu fmt` lays it out."""

import json
import re
from collections.abc import Callable
from typing import Any

from ..hcl.values import Mark
from ..namedtuples import NamedTuple
from ..patterns import regex
from .splice import Refused, Splice

_WORD = regex(r"[A-Za-z_][\w-]*")
_STRING = r'"(?:\\.|\$\{[^{}]*\}|[^"\\])*"'
_ASSIGNMENT = regex(rf"( *(?:[\w-]+|{_STRING})) *(=(?![=>]).*)")
_COMMENTED = regex(rf'((?:{_STRING}|[^"#/]|/(?![/*]))*?) *((?:#|//).*)')
_HEREDOC_END = regex(r"\s*\w+\s*")


class Encoded(NamedTuple):
    """Stands for `[yamlencode(VALUE)]`."""

    value: Any


def literal(value: Any) -> str:
    """On one line."""
    if isinstance(value, Encoded):
        return f"[yamlencode({literal(value.value)})]"
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {literal(child)}" for key, child in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("${", "$${").replace("%{", "%%{")


def _key(key: str) -> str:
    return key if _WORD.fullmatch(key) and key not in ("for", "null") else literal(key)


def _lines(entries: dict[str, Any]) -> list[str]:
    lines: list[str] = []
    for key, value in entries.items():
        inner = value.value if isinstance(value, Encoded) else value
        if isinstance(inner, dict):
            opening, closing = ("[yamlencode({", "})]") if isinstance(value, Encoded) else ("{", "}")
            lines += [f"{_key(key)} = {opening}", *(f"  {line}" for line in _lines(inner)), closing]
        else:
            lines.append(f"{_key(key)} = {literal(value)}")
    for number in range(len(lines)):
        _align(lines, number, _assignment)
    return lines


def extended(brackets: Mark, new: Any, is_block: bool = False) -> Splice:
    """Adds entries at the end of a block, an object or a list."""
    text, closing = brackets.source.text, brackets.end - 1
    inside = text[brackets.start + 1 : closing]
    line_start = text.rfind("\n", 0, closing) + 1
    if line_start <= brackets.start or text[line_start:closing].strip():
        if is_block or "\n" in inside:
            raise Refused("its layout cannot be edited safely")
        if not inside.strip():
            return Splice(brackets.start, brackets.end, literal(new))
        end = brackets.start + 1 + len(inside.rstrip().removesuffix(","))
        return Splice(end, end, f", {literal(new)[1:-1].strip()}")
    first = re.search(r"\n([ \t]*)\S", inside)
    margin = first[1] if first else f"{text[line_start:closing]}  "
    previous = text[text.rfind("\n", 0, line_start - 1) + 1 : line_start]
    if isinstance(new, list):
        if inside.strip() and not previous.rstrip().endswith(","):
            # A comma cannot follow a comment or a heredoc, so the new items go first.
            line_start = text.index("\n", brackets.start) + 1
        return Splice(line_start, line_start, "".join(f"{margin}{literal(item)},\n" for item in new))
    gap = "\n" if previous.strip() and (is_block or _HEREDOC_END.fullmatch(previous)) else ""
    return Splice(line_start, line_start, gap + "".join(f"{margin}{line}\n" for line in _lines(new)))


def aligned(text: str, edited: list[int]) -> str:
    """Lines up the equals signs and the comments of the lines around these offsets."""
    lines = text.split("\n")
    for number in (text.count("\n", 0, offset) for offset in edited):
        run = _align(lines, number, _assignment)
        for each in (*run, number):
            _align(lines, each, _commented)
    return "\n".join(lines)


_Cells = tuple[str, str] | None


def _assignment(line: str) -> _Cells:
    """One whose value goes on in the next line is not lined up with others."""
    match = _ASSIGNMENT.fullmatch(line)
    if not match:
        return None
    code = re.split("#|//", re.sub(_STRING, "", match[2]))[0]
    return (match[1], match[2]) if sum(map(code.count, "([{")) == sum(map(code.count, ")]}")) else None


def _commented(line: str) -> _Cells:
    match = _COMMENTED.fullmatch(line) if len(line) < 1000 and not line.lstrip().startswith(("#", "//")) else None
    return (match[1], match[2]) if match else None


def _align(lines: list[str], number: int, split: Callable[[str], _Cells]) -> range:
    """Gives the run of lines that it aligned."""
    first, end = number, number
    while end < len(lines) and split(lines[end]):
        end += 1
        if "<<" in lines[end - 1]:
            break
    while number < end and first and split(lines[first - 1]):
        first -= 1
    # A heredoc joins the lines before it to those after it, and their columns are then left as they are.
    if any("<<" in line for line in lines[first:end]) or (first and _HEREDOC_END.fullmatch(lines[first - 1])):
        return range(0)
    cells = [cell for line in lines[first:end] if (cell := split(line))]
    width = max((len(left) for left, _ in cells), default=0)
    lines[first:end] = [f"{left:{width}} {right}" for left, right in cells]
    return range(first, end)
