"""Values that remember where they were written, and that may be unknown in whole or in part.

A *hole* is an unknown part of a string. A *spread* stands for items or entries that may or may not be there.
A *doubt* is the reason for either, in words for the user.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import accumulate
from typing import Any

from ..namedtuples import NamedTuple
from ..patterns import regex
from ..syntax.document import Document, Route, Source
from ..syntax.scalars import as_text

NULL, BOOL, NUMBER, STRING, LIST, MAP, UNKNOWN = "null", "bool", "number", "string", "list", "map", "unknown"
# How a piece is written: as a literal without quotes, between quotes, or in a heredoc or a file.
BARE, QUOTED, LINES = "bare", "quoted", "lines"
# A tuple or an object, whose entries each have their own type; a list, a set or a map, whose entries share one.
STRUCTURE, COLLECTION = "structure", "collection"
HOLE = "\ue000"
"""Stands in a string for a part that is not known."""
MOST_VALUES = 200_000
MOST_CHARACTERS = 8 * 1024 * 1024
_CHARACTERS_PER_VALUE = 200
_NUMBER = regex(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")


class Mark(NamedTuple):
    """A stretch of a file. That of a literal starts at its key, if it has one."""

    source: Source
    start: int
    end: int


class Failure(Exception):
    """An expression that Terraform could not evaluate either. `try` catches it; elsewhere its value is unknown."""


class Refusal(Exception):
    """A cycle, or more work than any real configuration needs."""

    def __init__(self, cause: str, mark: Mark | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.mark = mark


class Piece(NamedTuple):
    """A run of a string that has one origin."""

    text: str
    mark: Mark | None = None
    offset: int = -1
    """Where the mark's file holds this very text; -1 if it was worked out."""
    form: str = LINES
    doubt: str = ""
    """Why it is not known, if it is a hole, or else why it may not be there."""
    name: str = ""
    """The input that a hole stands for."""


class Decoded(NamedTuple):
    """Where in a string of YAML a value was found."""

    string: Value
    document: Document
    route: Route


class Value(NamedTuple):
    kind: str
    data: Any = None
    """A list holds values, and a map holds them by name. A string has HOLE for each part that is unknown."""
    mark: Mark | None = None
    pieces: tuple[Piece, ...] = ()
    """Of a scalar: its text."""
    doubt: str = ""
    """Why it is unknown, why a string is in part, or why a map may have more keys."""
    name: str = ""
    """The input that it stands for, such as terraform.workspace."""
    options: tuple[Value, ...] = ()
    """Of an unknown value: if it is there at all, it is one of these. Empty if it may be anything."""
    is_spread: bool = False
    """It stands in a list for any number of unknown items, or in a map for an entry that may be absent."""
    is_set: bool = False
    typing: str = ""
    """Of a list or a map: STRUCTURE or COLLECTION, or empty if that is not known."""
    is_block: bool = False
    """Of a map: whether it is written as a block."""
    size: int = 1
    """Roughly how many parts it has, which the limits count."""
    encoded: Value | None = None
    """What this string is the YAML or JSON of."""
    decoded: Decoded | None = None
    opening: Mark | None = None
    """Of a map or a list that is written out: from its opening bracket to its closing one."""

    @property
    def is_vague(self) -> bool:
        """Whether it is unknown, or a string with a hole."""
        return self.kind == UNKNOWN or (self.kind == STRING and bool(self.doubt))

    @property
    def open_end(self) -> str:
        """Why it is not known how many entries it has; empty if it is."""
        return self.doubt or next((child.doubt for child in self.children() if child.is_spread), "")

    def children(self) -> Iterable[Value]:
        return self.data.values() if self.kind == MAP else self.data if self.kind == LIST else ()

    def get(self, key: str) -> Value:
        """An entry of a map, or null."""
        if self.kind == MAP and key in self.data:
            return self.data[key]  # type: ignore[no-any-return]
        return unknown(self.doubt, self.mark) if self.doubt else NOTHING


NOTHING = Value(NULL)


def unknown(reason: str, mark: Mark | None = None, options: Iterable[Value] = ()) -> Value:
    options = tuple(options)
    return Value(UNKNOWN, None, mark, doubt=reason, options=options, size=_size(options))


def spread(reason: str, mark: Mark | None = None, options: Iterable[Value] = ()) -> Value:
    return unknown(reason, mark, options)._replace(is_spread=True)


def possibilities(value: Value) -> tuple[Value, ...]:
    """What it may be, if it is there."""
    return value.options or (value._replace(is_spread=False) if value.is_spread else value,)


def scalar(data: Any, mark: Mark | None = None) -> Value:
    """One that was worked out."""
    if data is None:
        return Value(NULL, None, mark)
    if isinstance(data, str):
        return Value(STRING, data, mark, (Piece(data, mark),), size=1 + len(data) // _CHARACTERS_PER_VALUE)
    data = int(Decimal(repr(data))) if isinstance(data, float) and data.is_integer() else data
    return Value(BOOL if isinstance(data, bool) else NUMBER, data, mark, (Piece(_spelled(data), mark),))


def _spelled(data: bool | int | float) -> str:
    return format(Decimal(repr(data)), "f") if isinstance(data, float) else as_text(data)


def string(pieces: Iterable[Piece], mark: Mark | None = None) -> Value:
    """Empty pieces are dropped, but they count: making them was work too."""
    kept, count, length = [], 0, 0
    for piece in pieces:
        count, length = count + 1, length + len(piece.text)
        if count > MOST_VALUES or length > MOST_CHARACTERS:
            raise Refusal(f"a string grows past {MOST_CHARACTERS:,} characters or {MOST_VALUES:,} parts", mark)
        if piece.text:
            kept.append(piece)
    doubt = next((piece.doubt for piece in kept if piece.doubt), "")
    text, size = "".join(piece.text for piece in kept), 1 + length // _CHARACTERS_PER_VALUE + count // 4
    return Value(STRING, text, kept[0].mark if len(kept) == 1 else mark, tuple(kept), doubt, size=size)


def _size(children: Iterable[Value]) -> int:
    """Values are shared, so a bomb costs nothing until it is read. Its expanded size is what gets counted."""
    size = 1 + sum(child.size for child in children)
    if size > MOST_VALUES:
        raise Refusal(f"a value grows past {MOST_VALUES:,} parts")
    return size


def listed(items: Iterable[Value], mark: Mark | None = None) -> Value:
    data, size = [], 1
    for item in items:
        data.append(item)
        size += item.size
        if size > MOST_VALUES:
            break
    return Value(LIST, data, mark, size=_size(data))


def mapped(entries: dict[str, Value], mark: Mark | None = None, doubt: str = "") -> Value:
    return Value(MAP, entries, mark, doubt=doubt, size=_size(entries.values()))


def plain(value: Value) -> Any:
    """As Python data, with None for what is unknown."""
    if value.kind == MAP:
        return {key: plain(value.data[key]) for key in sorted(value.data)}
    return [plain(item) for item in value.data] if value.kind == LIST else value.data


def doubt_in(value: Value) -> str:
    """Why some part of it is not known; empty if all of it is."""
    return value.doubt or next(filter(None, map(doubt_in, value.children())), "")


def same(one: Value, other: Value) -> bool:
    return one.kind == other.kind and repr(plain(one)) == repr(plain(other))


def either(one: Value, other: Value, reason: str, mark: Mark | None) -> Value:
    """What is known of a value that is one of two."""
    if one.kind == other.kind == MAP:
        alone = {
            key: spread(reason, child.mark, possibilities(child)) for key, child in (one.data | other.data).items()
        }
        # A map that may have more keys may have these too.
        for shut, rest in ((one, other), (other, one)):
            alone |= {key: spread(reason, child.mark) for key, child in shut.data.items() if rest.doubt}
        both = {key: either(one.data[key], other.data[key], reason, mark) for key in one.data if key in other.data}
        return mapped(alone | both, mark, one.doubt or other.doubt)
    if one.kind == other.kind == LIST:
        if len(one.data) == len(other.data) and not one.open_end and not other.open_end:
            items = [either(*pair, reason, mark) for pair in zip(one.data, other.data, strict=True)]
        else:
            items = [spread(reason, mark, (each for item in (*one.data, *other.data) for each in possibilities(item)))]
        return listed(items, mark)._replace(is_set=one.is_set and other.is_set)
    if not one.doubt and not other.doubt and same(one, other):
        return one
    options = (*possibilities(one), *possibilities(other))
    return unknown(reason, mark, options)._replace(is_spread=one.is_spread or other.is_spread)


def in_doubt(pieces: Iterable[Piece], doubt: str) -> Iterator[Piece]:
    return (piece._replace(doubt=doubt) if doubt and not piece.doubt else piece for piece in pieces)


def pieces_of(value: Value) -> tuple[Piece, ...]:
    """As part of a string."""
    if value.kind == UNKNOWN:
        return (Piece(HOLE, value.mark, doubt=value.doubt, name=value.name),)
    if value.kind in (NULL, LIST, MAP):
        raise Failure(f"a {value.kind} is used as a string")
    if value.kind != STRING and "".join(piece.text for piece in value.pieces) != _spelled(value.data):
        return (Piece(_spelled(value.data), value.mark),)
    return value.pieces


def as_string(value: Value) -> Value:
    return value if value.kind in (STRING, UNKNOWN) else string(pieces_of(value), value.mark)


def text_of(value: Value) -> str:
    return str(as_string(value).data)


def number_of(value: Value) -> int | float:
    if value.kind == NUMBER:
        return value.data  # type: ignore[no-any-return]
    if value.kind != STRING or len(value.data) > 200 or not _NUMBER.fullmatch(value.data):
        raise Failure(f"a {value.kind} is used as a number")
    number = Decimal(value.data)
    if abs(number) > 1e100:
        raise Failure("a number is too large")
    return int(number) if number == int(number) else float(number)


def truth_of(value: Value) -> bool:
    if value.kind != BOOL and value.data not in ("true", "false", "1", "0"):
        raise Failure(f"a {value.kind} is used as a condition")
    return value.data in (True, "true", "1")


def sliced(pieces: Iterable[Piece], start: int, end: int) -> Iterator[Piece]:
    """The pieces of part of a string."""
    position = 0
    for piece in pieces:
        low, high = max(start - position, 0), min(end - position, len(piece.text))
        position += len(piece.text)
        if low < high:
            yield part_of(piece, low, high)
        if position >= end:
            return


class Slicer:
    """Gives the pieces of many parts of one string, without going through them all each time."""

    def __init__(self, text: Value) -> None:
        self._pieces = text.pieces
        self._starts = list(accumulate((len(piece.text) for piece in text.pieces), initial=0))

    def between(self, start: int, end: int) -> list[Piece]:
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end)
        shift = self._starts[first]
        return list(sliced(self._pieces[first:last], start - shift, end - shift))


def part_of(piece: Piece, low: int, high: int) -> Piece:
    if high - low == len(piece.text):
        return piece
    if piece.offset < 0 or not piece.mark or piece.form == BARE:
        return piece._replace(text=piece.text[low:high], offset=-1)
    mark = Mark(piece.mark.source, piece.offset + low, piece.offset + high)
    return Piece(piece.text[low:high], mark, mark.start, piece.form, piece.doubt)
