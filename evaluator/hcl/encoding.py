"""YAML and JSON to values and back. Each value that is decoded keeps the place that wrote it, in whichever file."""

from __future__ import annotations

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from ..patterns import regex
from ..syntax.document import Document, Route, Source, spans
from ..syntax.scalars import as_text
from ..syntax.spans import Entry, Span
from ..syntax.stream import parse
from .values import (
    HOLE,
    LIST,
    MAP,
    NULL,
    STRING,
    UNKNOWN,
    Decoded,
    Failure,
    Mark,
    Piece,
    Value,
    listed,
    mapped,
    pieces_of,
    scalar,
    sliced,
    spread,
    string,
    unknown,
)

_HOLE_ALONE = regex(f"(?m)^[ \t]*({HOLE})[ \t{HOLE}]*\r?$")
_NEEDS_ESCAPE = regex(r'["\\\0-\x1f]')
_HTML_ESCAPES = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&\u2028\u2029"}


def documents_in(text: Value) -> list[Value]:
    """Without the empty ones. Raises Failure."""
    return [text.encoded] if text.encoded else _Decoder(text).documents()


class _Decoder:
    def __init__(self, text: Value) -> None:
        self._text = text
        self._starts = list(accumulate((len(piece.text) for piece in text.pieces), initial=0))
        # A hole that has a line to itself may add any keys there. The parser is shown a comment.
        self._holes = [match.start(1) for match in _HOLE_ALONE.finditer(text.data)] if text.doubt else []
        shown = _HOLE_ALONE.sub(lambda match: match[0].replace(HOLE, "#"), text.data) if self._holes else text.data
        self._source = Source("", shown)

    def documents(self) -> list[Value]:
        stream = parse(self._source)
        for error in stream.errors:
            raise Failure(self._text.doubt or f"{self._name(error.offset)} is not valid YAML: {error.cause}")
        found = []
        for document in stream.documents:
            top = spans(document)
            entry = Entry(top.start, top.start, top)
            found.append(self._value(document.data, entry, document.start, document.end, document, ()))
        outside = [at for at in self._holes if not any(each.start <= at < each.end for each in stream.documents)]
        return found + [unknown(self._pieces(at, at + 1)[0].doubt, self._text.mark) for at in outside[:1]]

    def _name(self, offset: int) -> str:
        mark = self._mark(offset, offset + 1)
        return f"the text at line {mark.source.line_number(mark.start)}" if mark else "a string"

    def _pieces(self, start: int, end: int) -> list[Piece]:
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end)
        shift = self._starts[first]
        return list(sliced(self._text.pieces[first:last], start - shift, end - shift))

    def _mark(self, start: int, end: int) -> Mark | None:
        return next((piece.mark for piece in self._pieces(start, end) if piece.mark), self._text.mark)

    def _doubt(self, start: int, end: int) -> str:
        return next((each.doubt for each in self._pieces(start, end) if each.doubt), "") if self._text.doubt else ""

    def _hole(self, start: int, end: int, column: int | None = None) -> str:
        """Why lines may be added in this stretch. A hole at the margin may bring any indentation along."""
        for at in self._holes[bisect_left(self._holes, start) : bisect_left(self._holes, end)]:
            if column is None or self._column(at) in (0, column):
                return self._doubt(at, at + 1)
        return ""

    def _column(self, offset: int) -> int:
        return offset - self._source.text.rfind("\n", 0, offset) - 1

    def _value(self, data: Any, entry: Entry, start: int, end: int, document: Document, route: Route) -> Value:
        """From `start` to `end` is all the text that may belong to it."""
        span = entry.value
        is_keyed = entry.start < span.start or span.aliased
        mark = self._mark(entry.start, entry.key_end if is_keyed else max(span.end, entry.start + 1))
        if doubt := self._doubt(entry.start, entry.key_end) if is_keyed else "":
            # Another branch of the template may give this key too, and only the last one was kept.
            return unknown(doubt, mark)
        if not isinstance(data, dict | list):
            is_open = data is None and self._hole(start, end)
            value = unknown(is_open, mark) if is_open else self._scalar(data, entry, mark)
        else:
            keys = list(data) if isinstance(data, dict) else range(len(data))
            entries = {key: span.entries.get(key) or Entry(span.start, span.start, Span(0, 0)) for key in keys}
            bounds = [*sorted(each.start for each in span.entries.values()), end]
            children = {}
            for key, each in entries.items():
                limit = bounds[min(bisect_right(bounds, each.start, hi=len(bounds) - 1), len(bounds) - 1)]
                children[key] = self._value(data[key], each, each.key_end, limit, document, (*route, key))
            more = self._hole(start, end, self._column(span.start)) if self._holes else ""
            value = self._map(children, mark, more) if isinstance(data, dict) else self._list(children, mark, more)
        return value._replace(decoded=Decoded(self._text, document, route))

    def _map(self, children: dict[Any, Value], mark: Mark | None, more: str) -> Value:
        more = more or next((child.doubt for key, child in children.items() if HOLE in key), "")
        return mapped({key: child for key, child in children.items() if HOLE not in key}, mark, more)

    def _list(self, children: dict[Any, Value], mark: Mark | None, more: str) -> Value:
        return listed([*children.values(), *([spread(more, mark)] if more else [])], mark)

    def _scalar(self, data: Any, entry: Entry, key_mark: Mark | None) -> Value:
        span = entry.value
        if span.style == "|" and (lines := self._block(data, span)):
            return string(lines)._replace(mark=key_mark)
        inner = (span.start + 1, span.end - 1) if span.style in ("'", '"') else (span.start, span.end)
        pieces = self._pieces(*inner)
        mark = _with_key(next((piece.mark for piece in pieces if piece.mark), key_mark), key_mark)
        is_verbatim = "".join(piece.text for piece in pieces) == data
        if doubt := self._doubt(span.start, span.end):
            return string(pieces)._replace(mark=mark) if is_verbatim and data != HOLE else unknown(doubt, mark)
        if len(pieces) == 1:
            pieces = [pieces[0]._replace(mark=mark)]
        value = scalar(data, mark)
        return value._replace(pieces=tuple(pieces)) if is_verbatim or value.kind != STRING else value

    def _block(self, data: str, span: Span) -> list[Piece]:
        """The pieces of a literal block, without its indentation."""
        text, pieces = self._source.text, []
        position = text.find("\n", span.start) + 1
        for line in data.splitlines(keepends=True):
            content = line.rstrip("\n")
            end = text.find("\n", position) + 1 or len(text)
            stop = len(text[position:end].rstrip("\r\n")) + position
            if not text.endswith(content, position, stop):
                return []
            pieces += self._pieces(stop - len(content), stop)
            ending = self._pieces(stop, end) if text[stop:end] == "\n" else [Piece("\n")]
            pieces += ending if line != content else []
            position = end
        return pieces


def _with_key(mark: Mark | None, key: Mark | None) -> Mark | None:
    """From the key on, if the value follows it on its line."""
    if not mark or not key or mark.source is not key.source or not 0 <= mark.start - key.start < 500:
        return mark
    return mark if "\n" in mark.source.text[key.start : mark.start] else mark._replace(start=key.start)


def to_json(value: Value, mark: Mark) -> Value:
    return string(_flow(value), mark)._replace(encoded=value)


def _flow(value: Value) -> Iterator[Piece]:
    if value.kind not in (MAP, LIST):
        yield from _scalar(value, _HTML_ESCAPES)
    elif value.doubt:
        yield from pieces_of(unknown(value.doubt, value.mark))
    else:
        yield Piece("{" if value.kind == MAP else "[", value.mark)
        for index, key in enumerate(sorted(value.data) if value.kind == MAP else range(len(value.data))):
            name = f"{json.dumps(key, ensure_ascii=False).translate(_HTML_ESCAPES)}:" if value.kind == MAP else ""
            yield Piece(f"{',' if index else ''}{name}", value.data[key].mark)
            yield from _flow(value.data[key])
        yield Piece("}" if value.kind == MAP else "]", value.mark)


def _scalar(value: Value, escapes: dict[int, str]) -> Iterator[Piece]:
    if value.kind == NULL:
        yield Piece("null", value.mark)
    elif value.kind != STRING:
        yield from pieces_of(value)
    else:
        yield Piece('"', value.mark)
        for piece in value.pieces:
            text = json.dumps(piece.text, ensure_ascii=False)[1:-1] if _NEEDS_ESCAPE.search(piece.text) else piece.text
            text = text.translate(escapes)
            yield piece if text == piece.text else piece._replace(text=text, offset=-1)
        yield Piece('"', value.mark)


def to_yaml(value: Value, mark: Mark) -> Value:
    is_bare = value.kind not in (MAP, LIST, STRING, UNKNOWN)
    return string([*_block(value, ""), Piece("...\n" if is_bare else "")], mark)._replace(encoded=value)


def _block(value: Value, margin: str) -> Iterator[Piece]:
    """The first line's margin has been written already."""
    if value.kind not in (MAP, LIST):
        yield from _scalar(value, {})
        yield Piece("\n")
        return
    if not value.data and not value.doubt:
        yield Piece("{}\n" if value.kind == MAP else "[]\n", value.mark)
    for index, key in enumerate(sorted(value.data) if value.kind == MAP else range(len(value.data))):
        child: Value = value.data[key]
        yield Piece(margin if index else "")
        if value.kind == LIST:
            yield Piece("- ", child.mark)
            yield from _block(child, f"{margin}  ")
            continue
        is_tall = child.kind in (MAP, LIST) and bool(child.data or child.doubt)
        inner = margin if child.kind == LIST else f"{margin}  "
        yield Piece(f"{json.dumps(as_text(key), ensure_ascii=False)}:", child.mark)
        yield Piece(f"\n{inner}" if is_tall else " ")
        yield from _block(child, inner)
    if value.doubt:
        yield from (Piece(margin if value.data else ""), *pieces_of(unknown(value.doubt, value.mark)), Piece("\n"))
