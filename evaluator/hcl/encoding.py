"""YAML and JSON to values and back. Each value that is decoded keeps the place that wrote it, in whichever file."""

from __future__ import annotations

import json
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from ..patterns import regex
from ..syntax.document import Document, Route, Source, spans
from ..syntax.scalars import resolve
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
    Slicer,
    Value,
    listed,
    mapped,
    number_of,
    part_of,
    pieces_of,
    scalar,
    spread,
    string,
    unknown,
)

_HOLE_ALONE = regex(f"(?m)^[ \t]*({HOLE})[ \t{HOLE}]*\r?$")
_UNPRINTABLE = r"\0-\t\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\U00010000-\U0010ffff"
_NEEDS_ESCAPE = regex(rf'["\\\n{_UNPRINTABLE}]')
_NO_BLOCK = regex(rf"[{_UNPRINTABLE}]| \n| \Z")
_YAML_LETTERS = dict(zip('"\\\0\a\b\t\n\v\f\r\x1b\x85\u2028\u2029', '"\\0abtnvfreNLP', strict=True))
_LINE = regex(r"[^\n]*\n|[^\n]+")
_WIDTH = 80
_HTML_ESCAPES = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&\u2028\u2029"}
_TIMESTAMP = regex(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})")
_RADIX = regex(r"0x[0-9a-fA-F]{1,15}|0o[0-7]{1,20}")
Resolver = Callable[[str], Any]
"""What an unquoted scalar that starts like a number means."""


def as_yamldecode_reads(text: str) -> Any:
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
        dash = self._source.text.rfind("-", max(item - _WIDTH, 0), item)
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
            keys = list(data) if isinstance(data, dict) else range(len(data))
            entries = {key: span.entries.get(key) or Entry(span.start, span.start, Span(0, 0)) for key in keys}
            bounds = [*sorted(each.start for each in span.entries.values()), end]
            children = {}
            for key, each in entries.items():
                limit = bounds[min(bisect_right(bounds, each.start, hi=len(bounds) - 1), len(bounds) - 1)]
                children[key] = self._value(data[key], each, each.key_end, limit, document, (*route, key))
                if isinstance(data, list) and children[key].kind == UNKNOWN and self._is_dash_in_doubt(each.start):
                    children[key] = children[key]._replace(is_spread=True)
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


def _with_key(mark: Mark | None, key: Mark | None) -> Mark | None:
    """From the key on, if the value follows it on its line."""
    if not mark or not key or mark.source is not key.source or not 0 <= mark.start - key.start < 500:
        return mark
    return mark if "\n" in mark.source.text[key.start : mark.start] else mark._replace(start=key.start)


def to_json(value: Value, mark: Mark) -> Value:
    return string(_flow(value), mark)._replace(encoded=value)


def _flow(value: Value) -> Iterator[Piece]:
    if value.kind not in (MAP, LIST):
        yield from _scalar(value, _json_escaped)
    elif value.open_end:
        yield from pieces_of(unknown(value.open_end, value.mark))
    else:
        yield Piece("{" if value.kind == MAP else "[", value.mark)
        for index, key in enumerate(sorted(value.data) if value.kind == MAP else range(len(value.data))):
            name = f'"{_json_escaped(str(key))}":' if value.kind == MAP else ""
            yield Piece(f"{',' if index else ''}{name}", value.data[key].mark)
            yield from _flow(value.data[key])
        yield Piece("}" if value.kind == MAP else "]", value.mark)


def _json_escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1].translate(_HTML_ESCAPES)


def _yaml_escaped(text: str) -> str:
    def escape(sign: str) -> str:
        code = ord(sign)
        return _YAML_LETTERS.get(sign) or (
            f"x{code:02X}" if code < 256 else f"u{code:04X}" if code < 65536 else f"U{code:08X}"
        )

    return _NEEDS_ESCAPE.sub(lambda match: f"\\{escape(match[0])}", text)


def _scalar(value: Value, escaped: Callable[[str], str]) -> Iterator[Piece]:
    if value.kind == NULL:
        yield Piece("null", value.mark)
    elif value.kind != STRING:
        yield from pieces_of(value)
    else:
        yield Piece('"', value.mark)
        for piece in value.pieces:
            text = escaped(piece.text)
            yield piece if text == piece.text else piece._replace(text=text, offset=-1)
        yield Piece('"', value.mark)


def to_yaml(value: Value, mark: Mark) -> Value:
    is_bare = value.kind not in (MAP, LIST, STRING, UNKNOWN)
    return string(chain(_block(value, "", 0), [Piece("...\n" if is_bare else "")]), mark)._replace(encoded=value)


def _literal_block(text: Value, margin: str) -> Iterator[Piece]:
    ending = "+" if text.data == "\n" or text.data.endswith("\n\n") else "" if text.data.endswith("\n") else "-"
    depth = "2" if text.data[0] in " \n" else ""
    yield Piece(f"|{depth}{ending}\n", text.mark)
    is_line_start = True
    for piece in text.pieces:
        for line in _LINE.finditer(piece.text):
            yield Piece(margin if is_line_start and line[0] != "\n" else "")
            yield part_of(piece, *line.span())
            is_line_start = line[0].endswith("\n")
    yield Piece("" if is_line_start else "\n")


def _folded(quoted: Value, margin: str, column: int) -> Iterator[Piece]:
    """A long line is broken at the first space past the page's width."""
    text, position, parts = quoted.data, 0, Slicer(quoted)
    while (at := text.find(" ", max(position + _WIDTH + 1 - column, position, 2), len(text) - 2)) >= 0:
        while text[at - 1] == " " and at > 0:
            at = text.find(" ", at + 1, len(text) - 2)
        if at < 0:
            break
        yield from parts.between(position, at)
        start = margin + ("\\" if text[at + 1] == " " else "")
        yield Piece(f"\n{start}")
        position, column = at + 1, len(start)
    yield from parts.between(position, len(text))


def _block(value: Value, margin: str, column: int) -> Iterator[Piece]:
    """The first line has been written up to the column."""
    if value.kind == STRING and "\n" in value.data and not value.doubt and not _NO_BLOCK.search(value.data):
        yield from _literal_block(value, margin or "  ")
        return
    if value.kind not in (MAP, LIST):
        written = string(_scalar(value, _yaml_escaped))
        yield from written.pieces if written.doubt else _folded(written, margin or "  ", column)
        yield Piece("\n")
        return
    if not value.data and not value.doubt:
        yield Piece("{}\n" if value.kind == MAP else "[]\n", value.mark)
    for index, key in enumerate(sorted(value.data) if value.kind == MAP else range(len(value.data))):
        child: Value = value.data[key]
        yield Piece(margin if index else "")
        if value.kind == LIST:
            yield Piece("- ", child.mark, doubt=child.doubt if child.is_spread else "")
            yield from _block(child, f"{margin}  ", len(margin) + 2)
            continue
        is_tall = child.kind in (MAP, LIST) and bool(child.data or child.doubt)
        inner = margin if child.kind == LIST else f"{margin}  "
        name = f'"{_yaml_escaped(str(key))}":'
        yield Piece(name, child.mark, doubt=child.doubt if child.is_spread else "")
        yield Piece(f"\n{inner}" if is_tall else " ")
        yield from _block(child, inner, len(margin) + len(name) + 1)
    if value.doubt:
        yield from (Piece(margin if value.data else ""), *pieces_of(unknown(value.doubt, value.mark)), Piece("\n"))
