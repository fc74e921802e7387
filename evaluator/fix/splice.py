"""The smallest change to a document's text that sets one value."""

import re
from typing import Any

from ..namedtuples import NamedTuple
from ..syntax.document import Document, Route, spans
from ..syntax.spans import Entry, Span, follow
from .fragments import block, inline


class Refused(Exception):
    """The edit is not safe, and why."""


class Splice(NamedTuple):
    start: int
    end: int
    text: str
    """With \\n for line ends."""


def nest(route: Route, value: Any) -> Any:
    for key in reversed(route):
        value = [value] if isinstance(key, int) else {key: value}
    return value


def set_value(document: Document, route: Route, value: Any) -> Splice:
    """An index one past the end of a list appends to it."""
    root = spans(document)
    entries = follow(root, route)
    if any(entry.merged or entry.value.aliased for entry in entries):
        raise Refused("the value is shared through a YAML anchor")
    path = [root, *(entry.value for entry in entries)]
    span, rest = path[-1], route[len(entries) :]
    editor = _Editor(document, in_flow=any(each.style == "flow" for each in path[:-1]))
    if rest and span.entries:
        return editor.extend(span, nest(rest, value))
    if not entries:
        return Splice(span.start, span.end, inline(nest(rest, value), is_json=document.is_json))
    return editor.replace(entries[-1], nest(rest, value))


class _Editor:
    def __init__(self, document: Document, in_flow: bool) -> None:
        self._text = document.source.clean
        self._is_json = document.is_json
        self._in_flow = in_flow
        own = self._text[document.start : document.end]
        self._step = _indentation(own, r"[^-#\s]", 2)
        self._dash = _indentation(own, "- ", self._step, allow_none=True)

    def _column(self, offset: int) -> int:
        return offset - self._text.rfind("\n", 0, offset) - 1

    def _line_end(self, offset: int) -> int:
        """A block scalar ends after its last line break; anything else before its line's."""
        if self._text[offset - 1] == "\n":
            offset = len(self._text[:offset].rstrip())
        match = re.compile(r"\r?\n").search(self._text, offset)
        return match.start() if match else len(self._text)

    def _lines(self, value: Any, column: int) -> str:
        return "".join(f"\n{' ' * column}{line}" for line in block(value, self._step, self._dash))

    def extend(self, span: Span, addition: Any) -> Splice:
        """Adds keys to a map, or items to a list, that has some."""
        if span.style == "flow":
            return self._extend_flow(span, addition)
        end = self._line_end(span.end)
        if span.is_map:
            column = self._column(next(entry for entry in span.entries.values() if not entry.merged).start)
        else:
            # A list's span starts at its anchor or tag, if it has one, and otherwise at or just after its dash.
            dash = re.compile(r"(?<!\S)-(?=\s)").search(self._text, max(span.start - 1, 0))
            column = self._column(dash.start() if dash else span.start)
        return Splice(end, end, self._lines(addition, column))

    def _extend_flow(self, span: Span, addition: Any) -> Splice:
        text = inline(addition, is_json=self._is_json)[1:-1]
        own = [entry for entry in span.entries.values() if not entry.merged]
        last = max(own, key=lambda entry: entry.start)
        # The last value is an alias, and its span is that of the anchor, so the addition goes first.
        if last.value.start < last.start:
            start = self._text.index("[" if not span.is_map else "{", span.start) + 1
            return Splice(start, start, f"{text}, ")
        is_tall = not self._text[last.start - self._column(last.start) : last.start].strip()
        gap = "\n" + self._text[last.start - self._column(last.start) : last.start] if is_tall else " "
        return Splice(last.value.end, last.value.end, f",{gap}{text}")

    def replace(self, entry: Entry, value: Any) -> Splice:
        """A scalar, a null or an empty collection."""
        span = entry.value
        if isinstance(value, dict | list) and not self._in_flow and span.start != entry.start:
            end, start = self._line_end(span.end), len(self._text[: span.start].rstrip(" \t"))
            column = self._column(entry.start) + (self._dash if isinstance(value, list) else self._step)
            return Splice(start, end, self._text[span.end : end] + self._lines(value, column))
        text = inline(value, span.style, self._is_json)
        if span.style in ("|", ">"):
            return Splice(span.start, self._line_end(span.end), text)
        needs_a_space = span.start == span.end and self._text[span.start - 1] == ":"
        return Splice(span.start, span.end, f" {text}" if needs_a_space else text)


def _indentation(text: str, start: str, default: int, allow_none: bool = False) -> int:
    """How far the file indents what follows a key."""
    for match in re.finditer(rf"^( *)[\w\"'][^\n]*:[ \t]*\r?\n( *)(?={start})", text, re.M):
        step = len(match[2]) - len(match[1])
        if 1 < step <= 8 or (allow_none and step == 0):
            return step
    return default
