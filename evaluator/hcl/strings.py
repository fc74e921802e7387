"""The functions that build strings. They keep each part's origin, and a hole stays a hole."""

import re
from collections.abc import Iterator

from ..patterns import regex
from .encoding import to_json
from .values import (
    LIST,
    MAP,
    NULL,
    Failure,
    Mark,
    Piece,
    Refusal,
    Value,
    as_string,
    listed,
    number_of,
    part_of,
    pieces_of,
    scalar,
    sliced,
    string,
    text_of,
    unknown,
)

_VERB = regex(r"%%|%([-+# 0]*[0-9]{0,3}(?:\.[0-9]{1,3})?)(?:\[([0-9]{1,3})\])?([a-zA-Z])")
_MOST_INDENT = 1000


def cut(text: Value, start: int, end: int) -> Value:
    return text if (start, end) == (0, len(text.data)) else string(sliced(text.pieces, start, end), text.mark)


def trimspace(mark: Mark, text: Value) -> Value:
    text = string(pieces_of(text), mark) if not text.encoded else text
    trimmed = cut(text, len(text.data) - len(text.data.lstrip()), len(text.data.rstrip()))
    return trimmed._replace(encoded=text.encoded)


def chomp(mark: Mark, text: Value) -> Value:
    whole = string(pieces_of(text), mark)
    return cut(whole, 0, len(whole.data.rstrip("\r\n")))._replace(encoded=text.encoded)


def join(mark: Mark, separator: Value, *lists: Value) -> Value:
    if doubt := next((each.open_end for each in lists if each.open_end), ""):
        return unknown(doubt, mark)
    if any(each.kind != LIST for each in lists):
        raise Failure("join() takes a list")
    items = (item for each in lists for item in each.data)
    parts = ((*(pieces_of(separator) if index else ()), *pieces_of(item)) for index, item in enumerate(items))
    return string((piece for part in parts for piece in part), mark)


def indent(mark: Mark, spaces: Value, text: Value) -> Value:
    if spaces.is_vague:
        return unknown(spaces.doubt, mark)
    if number_of(spaces) > _MOST_INDENT:
        raise Refusal(f"indent() is asked for more than {_MOST_INDENT:,} spaces", mark)
    margin = Piece(" " * int(number_of(spaces)))

    def indented(piece: Piece) -> Iterator[Piece]:
        start = 0
        while end := piece.text.find("\n", start) + 1:
            yield from (part_of(piece, start, end), margin)
            start = end
        yield part_of(piece, start, len(piece.text))

    return string((each for piece in pieces_of(text) for each in indented(piece)), mark)


def replace(mark: Mark, text: Value, old: Value, new: Value) -> Value:
    if text.is_vague and not text.pieces:
        return unknown(text.doubt, mark)
    if old.is_vague:
        return unknown(old.doubt, mark)
    wanted = text_of(old)
    if not wanted or (len(wanted) > 1 and wanted[0] == wanted[-1] == "/"):
        return unknown("replace() with a regular expression is not evaluated", mark)
    text = as_string(text)
    matches = [match.span() for match in re.finditer(re.escape(wanted), text.data)]
    if len(matches) * len(text.pieces) > 1_000_000:
        return unknown("replace() has too many matches to follow", mark)
    pieces, position = [], 0
    for start, end in matches:
        pieces += [*sliced(text.pieces, position, start), *pieces_of(new)]
        position = end
    return string([*pieces, *sliced(text.pieces, position, len(text.data))], mark)


def format_(mark: Mark, spec: Value, *arguments: Value) -> Value:
    if spec.is_vague:
        return unknown(spec.doubt, mark)
    spec = as_string(spec)
    pieces: list[Piece] = []
    position = following = 0
    for verb in _VERB.finditer(spec.data):
        pieces += sliced(spec.pieces, position, verb.start())
        position = verb.end()
        if verb[0] == "%%":
            pieces.append(Piece("%", mark))
            continue
        following = int(verb[2] or following + 1)
        pieces += _formatted(arguments[following - 1], verb[1], verb[3], mark)
    return string([*pieces, *sliced(spec.pieces, position, len(spec.data))], mark)


def _formatted(value: Value, flags: str, letter: str, mark: Mark) -> tuple[Piece, ...]:
    if value.is_vague and (flags or letter not in "sv"):
        return pieces_of(unknown(value.doubt, mark))
    if letter == "q" or (letter == "v" and (flags == "#" or value.kind in (MAP, LIST, NULL))):
        return to_json(as_string(value) if letter == "q" else value, mark).pieces
    if not flags and (letter in "svt" or (letter == "d" and isinstance(number_of(value), int))):
        return pieces_of(value)
    if letter not in "sdfxXo":
        return pieces_of(unknown(f"the verb %{letter} of format() is not evaluated", mark))
    return (Piece(f"%{flags}{letter}" % (text_of(value) if letter == "s" else number_of(value)), mark),)


def formatlist(mark: Mark, spec: Value, *arguments: Value) -> Value:
    if doubt := next((each.open_end for each in arguments if not each.pieces and each.open_end), ""):
        return unknown(doubt, mark)
    (length,) = {len(each.data) for each in arguments if each.kind == LIST} or {1}
    rows = ([each.data[at] if each.kind == LIST else each for each in arguments] for at in range(length))
    return listed((format_(mark, spec, *row) for row in rows), mark)


def split(mark: Mark, separator: Value, text: Value) -> Value:
    if separator.is_vague or (text.is_vague and not text.pieces):
        return unknown(separator.doubt or text.doubt, mark)
    text, between = as_string(text), text_of(separator)
    # A hole may hold the separator, unless that parts the documents of a manifest.
    if text.doubt and "---" not in between:
        return unknown(text.doubt, mark)
    parts = text.data.split(between) if between else list(text.data)
    if len(parts) * len(text.pieces) > 1_000_000:
        return listed((scalar(part, mark) for part in parts), mark) if not text.doubt else unknown(text.doubt, mark)
    items, position = [], 0
    for part in parts:
        items.append(cut(text, position, position + len(part)))
        position += len(part) + len(between)
    return listed(items, mark)
