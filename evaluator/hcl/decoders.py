"""YAML and JSON to values. Each value keeps the place that wrote it, in whichever file."""

from __future__ import annotations

import json
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any

from ..patterns import regex
from ..syntax.document import Document, Route, Source, spans
from ..syntax.scalars import resolve
from ..syntax.spans import Entry, Span
from ..syntax.stream import parse
from .conversion import as_decoded
from .values import (
    HOLE,
    NOTHING,
    STRING,
    UNKNOWN,
    Decoded,
    Failure,
    Mark,
    Piece,
    Slicer,
    Value,
    as_string,
    listed,
    mapped,
    number_of,
    scalar,
    spread,
    string,
    text_of,
    unknown,
)

_HOLE_ALONE = regex(f"(?m)^[ \t]*({HOLE})[ \t{HOLE}]*\r?$")
_TIMESTAMP = regex(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})")
_RADIX = regex(r"0x[0-9a-fA-F]{1,15}|0o[0-7]{1,20}")
Resolver = Callable[[str], Any]
"""What an unquoted scalar that starts like a number means."""


def _as_yamldecode_reads(text: str) -> Any:
    """Unlike Kubernetes: 010 is ten, 1_000 is text, and a date gets a time."""
    if date := _TIMESTAMP.fullmatch(text):
        return f"{date[1]}-{date[2]:0>2}-{date[3]:0>2}T00:00:00Z"
    try:
        return int(text, 0) if _RADIX.fullmatch(text) else number_of(scalar(text))
    except Failure:
        return text


def documents_in(text: Value, resolver: Resolver | None = None) -> list[Value]:
    """Without the empty ones. Scalars are read as Helm reads them, unless `resolver` is given. Raises Failure."""
    return [text.encoded] if text.encoded else _Decoder(text, resolver).documents()


def decode_all(mark: Mark, text: Value) -> Value:
    return unknown(text.doubt, mark) if text.kind == UNKNOWN else listed(_documents(text), mark)


def _documents(text: Value, resolver: Resolver | None = None) -> list[Value]:
    try:
        return documents_in(as_string(text), resolver)
    except Failure:
        if not text.doubt:
            raise
        return [spread(text.doubt, text.mark)]


def decode(mark: Mark, text: Value, resolver: Resolver | None = None) -> Value:
    documents = [text] if text.kind == UNKNOWN else _documents(text, resolver)
    if doubt := next((each.doubt for each in documents if each.kind == UNKNOWN), ""):
        return unknown(doubt, mark)
    if not documents and not any(line.strip()[:1] not in "#" for line in text.data.splitlines()):
        raise Failure("there is no document to decode")
    (only,) = documents or [NOTHING]
    return as_decoded(only)


def yamldecode(mark: Mark, text: Value) -> Value:
    return decode(mark, text, _as_yamldecode_reads)


def jsondecode(mark: Mark, text: Value) -> Value:
    if text.is_vague and text.data and text.data.lstrip()[:1] not in '{["':
        return unknown(text.doubt, mark)
    if not text.is_vague:
        json.loads(text_of(text), parse_int=str)
    return decode(mark, text)


class _Decoder:
    def __init__(self, text: Value, resolver: Resolver | None) -> None:
        self._text = text
        self._resolver = resolver
        self._pieces = Slicer(text).between
        # A hole that has a line to itself may add any keys there. The parser is shown a comment.
        self._holes = [match.start(1) for match in _HOLE_ALONE.finditer(text.data)] if text.doubt else []
        shown = _HOLE_ALONE.sub(lambda match: match[0].replace(HOLE, "#"), text.data) if self._holes else text.data
        self._source = Source("", shown)

    def documents(self) -> list[Value]:
        stream = parse(self._source)
        if stream.errors:
            error = stream.errors[0]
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

    def _is_dash_in_doubt(self, item: int) -> bool:
        dash = self._source.text.rfind("-", max(item - 100, 0), item)
        return dash >= 0 and bool(self._doubt(dash, dash + 1))

    def _column(self, offset: int) -> int:
        return offset - self._source.text.rfind("\n", 0, offset) - 1

    def _value(self, data: Any, entry: Entry, start: int, end: int, document: Document, route: Route) -> Value:
        """From `start` to `end` is all the text that may belong to it."""
        span = entry.value
        is_keyed = entry.start < span.start or span.aliased
        mark = self._mark(entry.start, entry.key_end if is_keyed else max(span.end, entry.start + 1))
        if doubt := self._doubt(entry.start, entry.key_end) if is_keyed else "":
            # Another branch of the template may give this key too, and only the last one was kept.
            return spread(doubt, mark)
        if not isinstance(data, dict | list):
            is_open = data is None and self._hole(start, end)
            value = unknown(is_open, mark) if is_open else self._scalar(data, entry, mark)
        else:
            children = self._children(data, span, end, document, route)
            more = self._hole(start, end, self._column(span.start)) if self._holes else ""
            value = _map(children, mark, more) if isinstance(data, dict) else _list(children, mark, more)
        return value._replace(decoded=Decoded(self._text, document, route))

    def _children(self, data: Any, span: Span, end: int, document: Document, route: Route) -> dict[Any, Value]:
        """Of a map or a list. The text of each runs up to the start of the next."""
        starts = sorted(each.start for each in span.entries.values())
        children = {}
        for key in data if isinstance(data, dict) else range(len(data)):
            entry = span.entries.get(key) or Entry(span.start, span.start, Span(0, 0))
            following = bisect_right(starts, entry.start)
            limit = starts[following] if following < len(starts) else end
            children[key] = self._value(data[key], entry, entry.key_end, limit, document, (*route, key))
            if isinstance(data, list) and children[key].kind == UNKNOWN and self._is_dash_in_doubt(entry.start):
                children[key] = children[key]._replace(is_spread=True)
        return children

    def _scalar(self, data: Any, entry: Entry, key_mark: Mark | None) -> Value:
        span = entry.value
        if span.style == "|" and (lines := self._block(data, span)):
            return string(lines)._replace(mark=key_mark)
        inner = (span.start + 1, span.end - 1) if span.style in ("'", '"') else (span.start, span.end)
        pieces, written = self._pieces(*inner), self._source.text[span.start : span.end]
        if self._resolver and len(written) < 100 and written[:1] in tuple("0123456789+-.") and resolve(written) == data:
            data = self._resolver(written)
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


def _map(children: dict[Any, Value], mark: Mark | None, more: str) -> Value:
    """`more` is why it may have other entries."""
    more = more or next((child.doubt for key, child in children.items() if HOLE in key), "")
    return mapped({key: child for key, child in children.items() if HOLE not in key}, mark, more)


def _list(children: dict[Any, Value], mark: Mark | None, more: str) -> Value:
    return listed([*children.values(), *([spread(more, mark)] if more else [])], mark)


def _with_key(mark: Mark | None, key: Mark | None) -> Mark | None:
    """From the key on, if the value follows it on its line."""
    if not mark or not key or mark.source is not key.source or not 0 <= mark.start - key.start < 500:
        return mark
    return mark if "\n" in mark.source.text[key.start : mark.start] else mark._replace(start=key.start)
