"""jsonencode() and yamlencode(), laid out as Terraform does. Each part of the text keeps its origin."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from itertools import chain

from ..patterns import regex
from .values import (
    LIST,
    MAP,
    NULL,
    STRING,
    UNKNOWN,
    Mark,
    Piece,
    Slicer,
    Value,
    part_of,
    pieces_of,
    string,
    unknown,
)

_UNPRINTABLE = r"\0-\t\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\U00010000-\U0010ffff"
_NEEDS_ESCAPE = regex(rf'["\\\n{_UNPRINTABLE}]')
_NO_BLOCK = regex(rf"[{_UNPRINTABLE}]| \n| \Z")
_YAML_LETTERS = dict(zip('"\\\0\a\b\t\n\v\f\r\x1b\x85\u2028\u2029', '"\\0abtnvfreNLP', strict=True))
_LINE = regex(r"[^\n]*\n|[^\n]+")
_WIDTH = 80
_HTML_ESCAPES = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&\u2028\u2029"}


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
    ending = "" if text.data.endswith("\n") else "-"
    if text.data == "\n" or text.data.endswith("\n\n"):
        ending = "+"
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
