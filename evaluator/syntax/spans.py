"""Where each value of a document lies in its text. Built only for documents that have a finding."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from yaml.events import AliasEvent, CollectionEndEvent, MappingStartEvent, NodeEvent, ScalarEvent

from ..namedtuples import NamedTuple
from .builder import Parser
from .scalars import as_text, resolve

# Nothing is reported inside these, and they are most of a cluster export.
_OPAQUE = {"openAPIV3Schema", "managedFields"}


class Span:
    """One value. `style` is a scalar's quote or block indicator, or `flow` or `block` for a collection."""

    __slots__ = ("aliased", "end", "entries", "is_map", "start", "style")

    def __init__(self, start: int, end: int, style: str = "", is_map: bool = False) -> None:
        self.start = start
        self.end = end
        self.style = style
        self.is_map = is_map
        self.aliased = False
        self.entries: dict[str | int, Entry] = {}


class Entry(NamedTuple):
    """A key and its value, or a list item."""

    start: int
    key_end: int
    value: Span
    merged: bool = False


def outline(text: str, offset: int) -> Span:
    """The spans of a document that build() accepted, whose text starts at `offset`."""
    events = iter(Parser(text).get_event, None)
    for event in events:
        if isinstance(event, NodeEvent):
            return _Outliner(events, offset).span(event)
    return Span(offset + len(text), offset + len(text))


class _Outliner:
    def __init__(self, events: Iterator[Any], offset: int) -> None:
        self._events = events
        self._offset = offset
        self._anchors: dict[str, Span] = {}
        self._last_end = offset

    def span(self, event: Any, keep: bool = True) -> Span:
        start, end = event.start_mark.index + self._offset, event.end_mark.index + self._offset
        self._last_end = end
        if isinstance(event, AliasEvent):
            span = self._anchors[str(event.anchor)]
            span.aliased = True
            return span
        if isinstance(event, ScalarEvent):
            span = Span(start, end, event.style or "")
        else:
            span = Span(start, end, "flow" if event.flow_style else "block", isinstance(event, MappingStartEvent))
            self._fill(span, keep or bool(event.anchor))
        if event.anchor:
            self._anchors[event.anchor] = span
        return span

    def _fill(self, span: Span, keep: bool) -> None:
        for index, event in enumerate(self._events):
            if isinstance(event, CollectionEndEvent):
                # A block collection's end mark is at the next token, past any comments.
                if span.style == "flow":
                    self._last_end = event.end_mark.index + self._offset  # type: ignore[union-attr]
                span.end = self._last_end
                return
            start, key_end = event.start_mark.index + self._offset, event.end_mark.index + self._offset
            key = _key(event) if span.is_map else index
            if span.is_map:
                # A key needs a span only for an alias to refer to.
                if event.anchor or not isinstance(event, ScalarEvent):
                    self.span(event, keep)
                event = next(self._events)
            value = self.span(event, keep and key not in _OPAQUE)
            if not keep:
                continue
            span.entries[key] = Entry(start, key_end, value)
            if key == "<<":
                for source in [value] if value.is_map else [item.value for item in value.entries.values()][::-1]:
                    span.entries.update({name: entry._replace(merged=True) for name, entry in source.entries.items()})


def _key(event: Any) -> str:
    if not isinstance(event, ScalarEvent):
        return f"*{event.anchor}"
    return _unquoted_key(event.value) if event.implicit[0] else str(event.value)


@lru_cache(maxsize=4096)
def _unquoted_key(text: str) -> str:
    return as_text(resolve(text))


def follow(root: Span, route: tuple[str | int, ...]) -> list[Entry]:
    """The entries along the part of a route that exists."""
    entries: list[Entry] = []
    span = root
    for key in route:
        if key not in span.entries:
            break
        entries.append(span.entries[key])
        span = entries[-1].value
    return entries
