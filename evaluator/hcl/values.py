"""Values that remember where they were written, and that may be unknown in whole or in part."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..syntax.document import Document, Route, Source
from ..syntax.scalars import as_text, simplest

NULL, BOOL, NUMBER, STRING, LIST, MAP, UNKNOWN = "null", "bool", "number", "string", "list", "map", "unknown"
# How a piece is written: as a literal without quotes, between quotes, or in a heredoc or a file.
BARE, QUOTED, LINES = "bare", "quoted", "lines"
HOLE = "\ue000"
"""Stands in a string for a part that is not known."""
MOST_VALUES = 200_000
MOST_CHARACTERS = 8 * 1024 * 1024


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
    """It stands in a list for any number of unknown items."""
    is_set: bool = False
    is_block: bool = False
    size: int = 1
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
        if self.kind == LIST:
            return next((item.doubt for item in self.data if item.is_spread), "")
        return self.doubt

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


def scalar(data: Any, mark: Mark | None = None) -> Value:
    """One that was worked out."""
    if data is None:
        return Value(NULL, None, mark)
    data = simplest(data) if isinstance(data, float) else data
    kind = BOOL if isinstance(data, bool) else STRING if isinstance(data, str) else NUMBER
    return Value(kind, data, mark, (Piece(as_text(data), mark),))


def string(pieces: Iterable[Piece], mark: Mark | None = None) -> Value:
    kept = tuple(piece for piece in pieces if piece.text)
    if len(kept) > MOST_VALUES or sum(len(piece.text) for piece in kept) > MOST_CHARACTERS:
        raise Refusal(f"a string grows past {MOST_CHARACTERS:,} characters or {MOST_VALUES:,} parts", mark)
    doubt = next((piece.doubt for piece in kept if piece.doubt), "")
    return Value(STRING, "".join(piece.text for piece in kept), kept[0].mark if len(kept) == 1 else mark, kept, doubt)


def _size(children: Iterable[Value]) -> int:
    """Values are shared, so a bomb costs nothing until it is read. Its expanded size is what gets counted."""
    size = 1 + sum(child.size for child in children)
    if size > MOST_VALUES:
        raise Refusal(f"a value grows past {MOST_VALUES:,} parts")
    return size


def listed(items: Iterable[Value], mark: Mark | None = None) -> Value:
    data = list(items)
    return Value(LIST, data, mark, size=_size(data))


def mapped(entries: dict[str, Value], mark: Mark | None = None, doubt: str = "") -> Value:
    return Value(MAP, entries, mark, doubt=doubt, size=_size(entries.values()))


def as_set(items: Iterable[Value], mark: Mark | None = None) -> Value:
    """Without repeats, and in the order in which Terraform goes through a set."""
    items = list(items)
    known = {repr(plain(item)): item for item in reversed(items) if not doubt_in(item)}
    ordered = list(known.values())[::-1]
    if len({item.kind for item in ordered}) == 1 and ordered[0].kind in (STRING, NUMBER, BOOL):
        ordered.sort(key=lambda item: item.data)
    return listed([*ordered, *filter(doubt_in, items)], mark)._replace(is_set=True)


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
        alone = {key: unknown(reason, child.mark, [child]) for key, child in {**one.data, **other.data}.items()}
        both = {key: either(one.data[key], other.data[key], reason, mark) for key in one.data if key in other.data}
        return mapped(alone | both, mark, one.doubt or other.doubt)
    if one.kind == other.kind == LIST:
        if len(one.data) == len(other.data) and not one.open_end and not other.open_end:
            return listed((either(*pair, reason, mark) for pair in zip(one.data, other.data, strict=True)), mark)
        return listed([spread(reason, mark, [*one.data, *other.data])], mark)
    return one if same(one, other) and not one.doubt and not other.doubt else unknown(reason, mark, [one, other])


def pieces_of(value: Value) -> tuple[Piece, ...]:
    """As part of a string."""
    if value.kind == UNKNOWN:
        return (Piece(HOLE, value.mark, doubt=value.doubt, name=value.name),)
    if value.kind in (NULL, LIST, MAP):
        raise Failure(f"a {value.kind} is used as a string")
    if value.kind != STRING and "".join(piece.text for piece in value.pieces) != as_text(value.data):
        return (Piece(as_text(value.data), value.mark),)
    return value.pieces


def as_string(value: Value) -> Value:
    return value if value.kind in (STRING, UNKNOWN) else string(pieces_of(value), value.mark)


def text_of(value: Value) -> str:
    return str(as_string(value).data)


def number_of(value: Value) -> int | float:
    if value.kind == NUMBER:
        return value.data  # type: ignore[no-any-return]
    try:
        number = float(value.data) if value.kind == STRING else float("nan")
    except ValueError:
        number = float("nan")
    if number - number != 0:
        raise Failure(f"a {value.kind} is used as a number")
    return simplest(number)


def truth_of(value: Value) -> bool:
    if value.kind != BOOL and value.data not in ("true", "false"):
        raise Failure(f"a {value.kind} is used as a condition")
    return value.data in (True, "true")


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


def part_of(piece: Piece, low: int, high: int) -> Piece:
    if high - low == len(piece.text):
        return piece
    if piece.offset < 0 or not piece.mark or piece.form == BARE:
        return piece._replace(text=piece.text[low:high], offset=-1)
    mark = Mark(piece.mark.source, piece.offset + low, piece.offset + high)
    return Piece(piece.text[low:high], mark, mark.start, piece.form, piece.doubt)
