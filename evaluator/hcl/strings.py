"""The functions that build strings. They keep each part's origin, and a hole stays a hole."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from ..patterns import regex
from . import matching
from .conversion import to_number
from .encoders import to_json
from .values import (
    LIST,
    MAP,
    MOST_VALUES,
    NULL,
    NUMBER,
    Failure,
    Mark,
    Piece,
    Refusal,
    Slicer,
    Value,
    as_string,
    doubt_in,
    in_doubt,
    listed,
    number_of,
    part_of,
    pieces_of,
    scalar,
    sliced,
    string,
    text_of,
    truth_of,
    unknown,
)

_VERB = regex(
    r"%%|%(?P<flags>[-+# 0]*)(?P<width>[0-9]*)(?:\.(?P<precision>[0-9]+))?(?:\[(?P<at>[0-9]+)\])?(?P<letter>[a-zA-Z]?)"
)
_MOST_WIDTH = 1000
_SPACES = " \t\n\v\f\r\x85\xa0\u2028\u2029\u3000"


def cut(text: Value, start: int, end: int) -> Value:
    return text if (start, end) == (0, len(text.data)) else string(sliced(text.pieces, start, end), text.mark)


def characters(text: str) -> Sequence[str]:
    """As Terraform counts them: a letter with its accents is one, and so is CRLF."""
    if text.isascii() and "\r\n" not in text:
        return text
    import regex as unicode_aware

    return unicode_aware.findall(r"\X", text)


def _stripped(mark: Mark, text: Value, leading: str, trailing: str) -> Value:
    """What lies beyond the outermost known text may be stripped or not, once the holes are filled."""
    whole = string(pieces_of(text), mark) if not text.encoded else text
    start, end = len(whole.data) - len(whole.data.lstrip(leading)), len(whole.data.rstrip(trailing))
    sure = "".join(trailing[0] * len(piece.text) if piece.doubt else piece.text for piece in whole.pieces)
    high = len(sure.rstrip(trailing))
    low = min(len(sure) - len(sure.lstrip(leading)), high)
    if (low, high) == (start, end):
        return cut(whole, start, end)._replace(encoded=text.encoded)
    head, tail = sliced(whole.pieces, start, low), sliced(whole.pieces, max(high, start), end)
    pieces = [*in_doubt(head, whole.doubt), *sliced(whole.pieces, low, high), *in_doubt(tail, whole.doubt)]
    return string(pieces, whole.mark)._replace(encoded=text.encoded)


def trimspace(mark: Mark, text: Value) -> Value:
    return _stripped(mark, text, _SPACES, _SPACES)


def chomp(mark: Mark, text: Value) -> Value:
    return _stripped(mark, text, "", "\r\n")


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
    if number_of(spaces) > _MOST_WIDTH:
        raise Refusal(f"indent() is asked for more than {_MOST_WIDTH:,} spaces", mark)
    margin = Piece(" " * int(number_of(spaces)))

    def indented(piece: Piece) -> Iterator[Piece]:
        start = 0
        while end := piece.text.find("\n", start) + 1:
            yield from (part_of(piece, start, end), margin._replace(doubt=piece.doubt))
            start = end
        yield part_of(piece, start, len(piece.text))

    return string((each for piece in pieces_of(text) for each in indented(piece)), mark)


def replace(mark: Mark, text: Value, old: Value, new: Value) -> Value:
    if (text.is_vague and not text.pieces) or old.is_vague:
        return unknown(old.doubt or text.doubt, mark)
    text, wanted, new = as_string(text), text_of(old), as_string(new)
    if len(wanted) > 1 and wanted[0] == wanted[-1] == "/":
        if text.doubt or new.doubt:
            return unknown(text.doubt or new.doubt, mark)
        edits = matching.replacements(wanted[1:-1], text.data, new.data, mark)
    elif text.doubt and _may_straddle(text, wanted):
        return unknown(text.doubt, mark)
    else:
        # An empty piece counts towards the string's limit, so the number of matches has one.
        edits = ((*match.span(), pieces_of(new) or [Piece("")]) for match in re.finditer(re.escape(wanted), text.data))

    def edited() -> Iterator[Piece]:
        parts, position = Slicer(text), 0
        for start, end, replacement in edits:
            yield from parts.between(position, start)
            doubt = next((piece.doubt for piece in parts.between(start, end) if piece.doubt), "")
            yield from in_doubt(replacement, doubt)
            position = end
        yield from parts.between(position, len(text.data))

    return string(edited(), mark)


def _may_straddle(text: Value, wanted: str) -> bool:
    """Whether a match may lie partly in what is known and partly in what is not."""
    if len(wanted) > _MOST_WIDTH:
        return True
    runs = ["".join(piece.text for piece in run) for doubt, run in groupby(text.pieces, lambda p: p.doubt) if not doubt]
    # The known runs that come before a hole, and those that come after one.
    before = runs if text.pieces[-1].doubt else runs[:-1]
    after = runs if text.pieces[0].doubt else runs[1:]
    starts = tuple(wanted[:at] for at in range(1, len(wanted)))
    ends = tuple(wanted[at:] for at in range(1, len(wanted)))
    return not wanted or any(run.endswith(starts) for run in before) or any(run.startswith(ends) for run in after)


def format_(mark: Mark, spec: Value, *arguments: Value) -> Value:
    if spec.is_vague:
        return unknown(spec.doubt, mark)
    spec = as_string(spec)

    def filled() -> Iterator[Piece]:
        parts = Slicer(spec)
        position = following = highest = 0
        for verb in _VERB.finditer(spec.data):
            yield from parts.between(position, verb.start())
            position = verb.end()
            if verb[0] == "%%":
                yield Piece("%", mark)
                continue
            following = int(verb["at"] or following + 1)
            highest = max(highest, following)
            yield from _formatted(arguments[following - 1], verb, mark) or [Piece("")]
        if highest < len(arguments):
            raise Failure("format() has more arguments than verbs")
        yield from parts.between(position, len(spec.data))

    return string(filled(), mark)


def _formatted(value: Value, verb: re.Match[str], mark: Mark) -> tuple[Piece, ...]:
    flags, width, precision, letter = verb["flags"], int(verb["width"] or 0), verb["precision"], verb["letter"]
    if not letter:
        raise Failure("format() has a % without a verb")
    if max(width, int(precision or 0)) > _MOST_WIDTH:
        raise Refusal(f"format() is asked for more than {_MOST_WIDTH:,} characters", mark)
    is_padded = bool(width or precision)
    if (doubt := doubt_in(value)) and (is_padded or letter not in "svq"):
        return pieces_of(unknown(doubt, mark))
    if letter in "dxXobf":
        return _number(value, flags, width, precision, letter, mark)
    if letter == "q" or (letter == "v" and ("#" in flags or value.kind in (MAP, LIST, NULL))):
        text = to_json(as_string(value) if letter == "q" else value, mark)
    elif letter == "v" and value.kind == NUMBER and value.data and not 1e-4 <= abs(value.data) < 1e6:
        digits, _, power = f"{Decimal(repr(value.data)).normalize():e}".partition("e")
        text = scalar(f"{digits}e{int(power):+03d}", mark)
    elif letter in "svt":
        text = scalar(truth_of(value), mark) if letter == "t" else value
    else:
        return pieces_of(unknown(f"the verb %{letter} of format() is not evaluated", mark))
    if not is_padded:
        return pieces_of(text)
    kept = characters(text_of(text))[: int(precision or 0) or None]
    padding = ("0" if "0" in flags else " ") * (width - len(kept))
    return (Piece("".join([*kept, padding] if "-" in flags else [padding, *kept]), mark),)


def _number(value: Value, flags: str, width: int, precision: str | None, letter: str, mark: Mark) -> tuple[Piece, ...]:
    number = number_of(value)
    if letter != "f" and not isinstance(number, int):
        raise Failure(f"the verb %{letter} of format() takes a whole number")
    if letter == "d" and not (flags or width or precision):
        return pieces_of(to_number(value))
    if letter == "b":
        number, letter = int(f"{number:b}"), "d"
    return (Piece(f"%{flags}{width or ''}{'.' if precision else ''}{precision or ''}{letter}" % number, mark),)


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
    parts = Slicer(text)

    def items() -> Iterator[Value]:
        position = 0
        for part in text.data.split(between, MOST_VALUES) if between else text.data:
            yield text if part == text.data else string(parts.between(position, position + len(part)), text.mark)
            position += len(part) + len(between)

    return listed(items(), mark)
