"""The functions on lists, sets and maps. On a wrong argument they may raise Python's own errors: see call()."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from .conversion import as_set, to_collection, to_string, unified
from .values import (
    COLLECTION,
    LIST,
    MAP,
    NOTHING,
    NULL,
    UNKNOWN,
    Failure,
    Mark,
    Refusal,
    Value,
    doubt_in,
    either,
    listed,
    mapped,
    number_of,
    plain,
    possibilities,
    same,
    scalar,
    spread,
    text_of,
    unknown,
)

_MOST_RANGE = 1024


def items_of(value: Value) -> list[Value]:
    if value.kind == UNKNOWN:
        return [spread(value.doubt, value.mark)]
    if value.kind != LIST:
        raise Failure(f"a {value.kind} is used as a list")
    return value.data  # type: ignore[no-any-return]


def ordered_items(value: Value) -> list[Value]:
    if value.is_set:
        raise Failure("a set is used as a list")
    return items_of(value)


def sorted_entries(value: Value) -> dict[str, Value]:
    if value.kind not in (MAP, UNKNOWN):
        raise Failure(f"a {value.kind} is used as a map")
    return {key: value.data[key] for key in sorted(value.data or ())}


def merge(mark: Mark, *maps: Value) -> Value:
    merged: dict[str, Value] = {}
    given, doubt = [each for each in maps if each.kind != NULL], ""
    for each in given:
        if each.doubt:
            doubt = doubt or each.doubt
            merged = {
                key: unknown(each.doubt, child.mark)._replace(is_spread=child.is_spread)
                for key, child in merged.items()
            }
        for key, child in sorted_entries(each).items():
            if child.is_spread and (old := merged.get(key)):
                child = either(old, child, child.doubt, child.mark)._replace(is_spread=old.is_spread)
            elif child.is_spread and doubt:
                child = spread(doubt, child.mark)
            merged[key] = child
    # A key that is added to any of them is in the result.
    home = next((each for each in given if each.data and (each.opening or each.decoded)), NOTHING)
    return mapped(merged, home.mark or mark, doubt)._replace(opening=home.opening, decoded=home.decoded)


def flattened(value: Value) -> Iterator[Value]:
    for item in items_of(value):
        if item.kind == LIST:
            yield from flattened(item)
        elif item.kind == UNKNOWN:
            inner = (each for option in item.options for each in flattened(listed([option])))
            yield spread(item.doubt, item.mark, (each for found in inner for each in possibilities(found)))
        else:
            yield item


def _may_be_empty(text: Value) -> bool:
    return text.is_vague and all(piece.doubt for piece in text.pieces)


def compact(mark: Mark, values: Value) -> Value:
    kept = (to_string(each) for each in items_of(values) if each.kind != NULL and each.data != "")
    return listed(
        (spread(each.doubt, each.mark, possibilities(each)) if _may_be_empty(each) else each for each in kept), mark
    )


def concat(mark: Mark, first: Value, *others: Value) -> Value:
    lists = [first, *others]
    if all(each.typing == COLLECTION for each in lists):
        return to_collection(listed((item for each in lists for item in ordered_items(each)), mark), LIST)
    return listed((item for each in lists for item in ordered_items(each)), mark)


def coalesce(mark: Mark, *values: Value) -> Value:
    first, *rest = (each for each in unified(values) if each.kind != NULL and each.data != "")
    return unknown(first.doubt, first.mark) if rest and _may_be_empty(first) else first


def coalescelist(mark: Mark, *lists: Value) -> Value:
    first = [each for each in lists if each.kind != NULL and items_of(each)][0]  # noqa: RUF015
    return unknown(first.open_end, mark) if first.open_end else first


def distinct(mark: Mark, values: Value) -> Value:
    """From the first unknown item on, each may be a repeat."""
    first: dict[object, Value] = {}
    doubt = ""
    for at, each in enumerate(unified(items_of(values))):
        doubt = doubt or doubt_in(each)
        kept = spread(doubt, each.mark, possibilities(each)) if doubt and at else each
        first.setdefault(at if doubt_in(each) else repr(plain(each)), kept)
    return listed(first.values(), mark)


def contains(mark: Mark, values: Value, wanted: Value) -> Value:
    if not doubt_in(wanted) and any(not doubt_in(each) and same(each, wanted) for each in items_of(values)):
        return scalar(True, mark)
    doubt = doubt_in(values) or (doubt_in(wanted) if values.data else "")
    return unknown(doubt, mark) if doubt else scalar(False, mark)


def index(mark: Mark, values: Value, wanted: Value) -> Value:
    return scalar([same(each, wanted) for each in ordered_items(values)].index(True), mark)


def range_(mark: Mark, *bounds: Value) -> Value:
    numbers = [Fraction(repr(number_of(each))) for each in bounds]
    start, end, *steps = [Fraction(0), *numbers] if len(numbers) == 1 else numbers
    (step,) = steps or [Fraction(1 if start <= end else -1)]
    count = (end - start) / step
    if count < 0:
        raise Failure("range() steps away from its end")
    if count > _MOST_RANGE:
        raise Refusal(f"range() gives more than {_MOST_RANGE:,} numbers, which Terraform refuses too", mark)
    return listed((scalar(float(start + step * at), mark) for at in range(math.ceil(count))), mark)


def setproduct(mark: Mark, *sets: Value) -> Value:
    rows = listed((listed(row, mark) for row in product(*(unified(items_of(each)) for each in sets))), mark)
    return as_set(rows.data, mark) if any(each.is_set for each in sets) else rows


def setsubtract(mark: Mark, values: Value, unwanted: Value) -> Value:
    items = unified([*items_of(values), *items_of(unwanted)])
    dropped = {repr(plain(each)) for each in items[len(values.data) :]}
    return as_set((each for each in items[: len(values.data)] if repr(plain(each)) not in dropped), mark)


def slice_(mark: Mark, values: Value, start: Value, end: Value) -> Value:
    if not 0 <= number_of(start) <= number_of(end) <= len(ordered_items(values)):
        raise Failure("slice() goes past the end of its list")
    return listed(values.data[int(number_of(start)) : int(number_of(end))], mark)


def sum_(mark: Mark, values: Value) -> Value:
    first, *rest = (Fraction(repr(number_of(each))) for each in items_of(values))
    total = sum(rest, first)
    return scalar(total.numerator if total.denominator == 1 else float(total), mark)


def one(mark: Mark, values: Value) -> Value:
    (only,) = items_of(values) or [NOTHING]
    return only


def zipmap(mark: Mark, keys: Value, values: Value) -> Value:
    if doubt := doubt_in(keys):
        return unknown(doubt, mark)
    return mapped(dict(zip(map(text_of, items_of(keys)), items_of(values), strict=True)), mark)
