"""Terraform's common functions. Each takes the mark of its call, and then its arguments."""

import base64
import json
import math
import posixpath
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from . import matching, strings
from .conversion import as_decoded, as_set, to_bool, to_collection, to_number, to_string, unified
from .encoders import to_json, to_yaml
from .encoding import Resolver, as_yamldecode_reads, documents_in
from .values import (
    COLLECTION,
    LIST,
    MAP,
    NOTHING,
    NULL,
    STRING,
    UNKNOWN,
    Failure,
    Mark,
    Refusal,
    Value,
    as_string,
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
    truth_of,
    unknown,
)

Function = Callable[..., Value]
_GIVING_LISTS = {"compact", "distinct", "formatlist", "range", "regexall", "sort", "split"}
_MOST_RANGE = 1024


def call(name: str, arguments: list[Value], mark: Mark) -> Value:
    try:
        result = FUNCTIONS[name](mark, *arguments)
    except (TypeError, ValueError, LookupError, ArithmeticError):
        raise Failure(f"{name}() cannot take these arguments") from None
    return result._replace(typing=COLLECTION) if name in _GIVING_LISTS and result.kind == LIST else result


def _known(function: Function) -> Function:
    """For a function that needs every part of its arguments."""

    def guarded(mark: Mark, *arguments: Value) -> Value:
        doubt = next(filter(None, map(doubt_in, arguments)), "")
        return unknown(doubt, mark) if doubt else function(mark, *arguments)

    return guarded


def _counted(function: Function) -> Function:
    """For one that needs to know which entries its arguments have, but not their values."""

    def guarded(mark: Mark, *arguments: Value) -> Value:
        doubt = next((each.open_end for each in arguments if each.open_end), "")
        return unknown(doubt, mark) if doubt else function(mark, *arguments)

    return guarded


def _on_text(function: Callable[..., Any]) -> Function:
    def on_text(mark: Mark, text: Value, *others: Value) -> Value:
        result = function(text_of(text), *map(text_of, others))
        if isinstance(result, str) and (start := text_of(text).find(result)) >= 0:
            return strings.cut(as_string(text), start, start + len(result))
        return scalar(result, text.mark if isinstance(result, str) else mark)

    return _known(on_text)


def _on_numbers(function: Callable[..., Any]) -> Function:
    return _known(lambda mark, *numbers: scalar(function(*map(number_of, numbers)), mark))


def _items(value: Value) -> list[Value]:
    if value.kind == UNKNOWN:
        return [spread(value.doubt, value.mark)]
    if value.kind != LIST:
        raise Failure(f"a {value.kind} is used as a list")
    return value.data  # type: ignore[no-any-return]


def _ordered(value: Value) -> list[Value]:
    if value.is_set:
        raise Failure("a set is used as a list")
    return _items(value)


def _entries(value: Value) -> dict[str, Value]:
    if value.kind not in (MAP, UNKNOWN):
        raise Failure(f"a {value.kind} is used as a map")
    return {key: value.data[key] for key in sorted(value.data or ())}


def _merge(mark: Mark, *maps: Value) -> Value:
    merged: dict[str, Value] = {}
    given, doubt = [each for each in maps if each.kind != NULL], ""
    for each in given:
        if each.doubt:
            doubt = doubt or each.doubt
            merged = {
                key: unknown(each.doubt, child.mark)._replace(is_spread=child.is_spread)
                for key, child in merged.items()
            }
        for key, child in _entries(each).items():
            if child.is_spread and (old := merged.get(key)):
                child = either(old, child, child.doubt, child.mark)._replace(is_spread=old.is_spread)
            elif child.is_spread and doubt:
                child = spread(doubt, child.mark)
            merged[key] = child
    # A key that is added to any of them is in the result.
    home = next((each for each in given if each.data and (each.opening or each.decoded)), NOTHING)
    return mapped(merged, home.mark or mark, doubt)._replace(opening=home.opening, decoded=home.decoded)


def _flat(value: Value) -> Iterator[Value]:
    for item in _items(value):
        if item.kind == LIST:
            yield from _flat(item)
        elif item.kind == UNKNOWN:
            inner = (each for option in item.options for each in _flat(listed([option])))
            yield spread(item.doubt, item.mark, (each for one in inner for each in possibilities(one)))
        else:
            yield item


def _may_be_empty(text: Value) -> bool:
    return text.is_vague and all(piece.doubt for piece in text.pieces)


def _compact(mark: Mark, values: Value) -> Value:
    kept = (to_string(each) for each in _items(values) if each.kind != NULL and each.data != "")
    return listed(
        (spread(each.doubt, each.mark, possibilities(each)) if _may_be_empty(each) else each for each in kept), mark
    )


def _concat(mark: Mark, first: Value, *others: Value) -> Value:
    lists = [first, *others]
    if all(each.typing == COLLECTION for each in lists):
        return to_collection(listed((item for each in lists for item in _ordered(each)), mark), LIST)
    return listed((item for each in lists for item in _ordered(each)), mark)


def _coalesce(mark: Mark, *values: Value) -> Value:
    first, *rest = (each for each in unified(values) if each.kind != NULL and each.data != "")
    return unknown(first.doubt, first.mark) if rest and _may_be_empty(first) else first


def _coalescelist(mark: Mark, *lists: Value) -> Value:
    first = [each for each in lists if each.kind != NULL and _items(each)][0]  # noqa: RUF015
    return unknown(first.open_end, mark) if first.open_end else first


def _distinct(mark: Mark, values: Value) -> Value:
    """From the first unknown item on, each may be a repeat."""
    first: dict[object, Value] = {}
    doubt = ""
    for index, each in enumerate(unified(_items(values))):
        doubt = doubt or doubt_in(each)
        kept = spread(doubt, each.mark, possibilities(each)) if doubt and index else each
        first.setdefault(index if doubt_in(each) else repr(plain(each)), kept)
    return listed(first.values(), mark)


def _contains(mark: Mark, values: Value, wanted: Value) -> Value:
    if not doubt_in(wanted) and any(not doubt_in(each) and same(each, wanted) for each in _items(values)):
        return scalar(True, mark)
    doubt = doubt_in(values) or (doubt_in(wanted) if values.data else "")
    return unknown(doubt, mark) if doubt else scalar(False, mark)


def _index(mark: Mark, values: Value, wanted: Value) -> Value:
    return scalar([same(each, wanted) for each in _ordered(values)].index(True), mark)


def _range(mark: Mark, *bounds: Value) -> Value:
    numbers = [Fraction(repr(number_of(each))) for each in bounds]
    start, end, *steps = [Fraction(0), *numbers] if len(numbers) == 1 else numbers
    (step,) = steps or [Fraction(1 if start <= end else -1)]
    count = (end - start) / step
    if count < 0:
        raise Failure("range() steps away from its end")
    if count > _MOST_RANGE:
        raise Refusal(f"range() gives more than {_MOST_RANGE:,} numbers, which Terraform refuses too", mark)
    return listed((scalar(float(start + step * at), mark) for at in range(math.ceil(count))), mark)


def _setproduct(mark: Mark, *sets: Value) -> Value:
    rows = listed((listed(row, mark) for row in product(*(unified(_items(each)) for each in sets))), mark)
    return as_set(rows.data, mark) if any(each.is_set for each in sets) else rows


def _setsubtract(mark: Mark, values: Value, unwanted: Value) -> Value:
    items = unified([*_items(values), *_items(unwanted)])
    dropped = {repr(plain(each)) for each in items[len(values.data) :]}
    return as_set((each for each in items[: len(values.data)] if repr(plain(each)) not in dropped), mark)


def _slice(mark: Mark, values: Value, start: Value, end: Value) -> Value:
    if not 0 <= number_of(start) <= number_of(end) <= len(_ordered(values)):
        raise Failure("slice() goes past the end of its list")
    return listed(values.data[int(number_of(start)) : int(number_of(end))], mark)


def _substr(text: str, offset: str, length: str) -> str:
    rest = strings.characters(text)[int(offset) :]
    # Terraform takes everything for a length of 0 from a negative offset.
    return "".join(rest if int(length) < 0 or int(offset) < 0 == int(length) else rest[: int(length)])


def _length(mark: Mark, value: Value) -> Value:
    return scalar(len(strings.characters(value.data) if value.kind == STRING else value.data), mark)


def _recased(change: Callable[[str], str], text: str) -> str:
    """Go changes one letter into one letter."""
    return change(text) if text.isascii() else "".join(new if len(new := change(old)) == 1 else old for old in text)


def _sum(mark: Mark, values: Value) -> Value:
    first, *rest = (Fraction(repr(number_of(each))) for each in _items(values))
    total = sum(rest, first)
    return scalar(total.numerator if total.denominator == 1 else float(total), mark)


def _one(mark: Mark, values: Value) -> Value:
    (only,) = _items(values) or [NOTHING]
    return only


def _zipmap(mark: Mark, keys: Value, values: Value) -> Value:
    if doubt := doubt_in(keys):
        return unknown(doubt, mark)
    return mapped(dict(zip(map(text_of, _items(keys)), _items(values), strict=True)), mark)


def _decode_all(mark: Mark, text: Value) -> Value:
    return unknown(text.doubt, mark) if text.kind == UNKNOWN else listed(_documents(text), mark)


def _documents(text: Value, resolve: Resolver | None = None) -> list[Value]:
    try:
        return documents_in(as_string(text), resolve)
    except Failure:
        if not text.doubt:
            raise
        return [spread(text.doubt, text.mark)]


def _decode(mark: Mark, text: Value, resolve: Resolver | None = None) -> Value:
    documents = [text] if text.kind == UNKNOWN else _documents(text, resolve)
    if doubt := next((each.doubt for each in documents if each.kind == UNKNOWN), ""):
        return unknown(doubt, mark)
    if not documents and not any(line.strip()[:1] not in "#" for line in text.data.splitlines()):
        raise Failure("there is no document to decode")
    (only,) = documents or [NOTHING]
    return as_decoded(only)


def _jsondecode(mark: Mark, text: Value) -> Value:
    if text.is_vague and text.data and text.data.lstrip()[:1] not in '{["':
        return unknown(text.doubt, mark)
    if not text.is_vague:
        json.loads(text_of(text), parse_int=str)
    return _decode(mark, text)


def _unchanged(mark: Mark, value: Value) -> Value:
    return value


FUNCTIONS: dict[str, Function] = {
    "abs": _on_numbers(abs),
    "alltrue": _known(lambda mark, values: scalar(all(map(truth_of, _items(values))), mark)),
    "anytrue": _known(lambda mark, values: scalar(any(map(truth_of, _items(values))), mark)),
    "base64decode": _on_text(lambda text: base64.b64decode(text, validate=True).decode()),
    "base64encode": _on_text(lambda text: base64.b64encode(text.encode()).decode()),
    "basename": _on_text(lambda path: posixpath.basename(path.rstrip("/")) or path[:1] or "."),
    "ceil": _on_numbers(math.ceil),
    "chomp": strings.chomp,
    "coalesce": _coalesce,
    "coalescelist": _coalescelist,
    "compact": _compact,
    "concat": _concat,
    "contains": _contains,
    "dirname": _on_text(lambda path: posixpath.normpath(posixpath.dirname(path))),
    "distinct": _distinct,
    "element": _counted(lambda mark, values, at: _ordered(values)[int(text_of(at)) % len(values.data)]),
    "endswith": _on_text(str.endswith),
    "flatten": lambda mark, values: listed(_flat(values), mark),
    "floor": _on_numbers(math.floor),
    "format": strings.format_,
    "formatlist": strings.formatlist,
    "indent": strings.indent,
    "index": _known(_index),
    "join": strings.join,
    "jsondecode": _jsondecode,
    "jsonencode": lambda mark, value: to_json(value, mark),
    "keys": _counted(lambda mark, value: listed((scalar(key, mark) for key in _entries(value)), mark)),
    "length": _counted(_length),
    "lower": _on_text(partial(_recased, str.lower)),
    "max": _known(lambda mark, *numbers: to_number(max(numbers, key=number_of))),
    "merge": _merge,
    "min": _known(lambda mark, *numbers: to_number(min(numbers, key=number_of))),
    "nonsensitive": _unchanged,
    "one": _counted(_one),
    "provider::kubernetes::manifest_decode": _decode,
    "provider::kubernetes::manifest_decode_multi": _decode_all,
    "provider::kubernetes::manifest_encode": lambda mark, value: to_yaml(value, mark),
    "range": _known(_range),
    "regex": _known(matching.first),
    "regexall": _known(matching.every),
    "replace": strings.replace,
    "reverse": lambda mark, values: listed(reversed(_items(values)), mark),
    "sensitive": _unchanged,
    "setproduct": _counted(_setproduct),
    "setsubtract": _known(_setsubtract),
    "setunion": lambda mark, *sets: as_set((item for each in sets for item in _items(each)), mark),
    "slice": _counted(_slice),
    "sort": _known(lambda mark, values: listed(sorted(map(as_string, _items(values)), key=text_of), mark)),
    "split": strings.split,
    "startswith": _on_text(str.startswith),
    "strcontains": _on_text(lambda text, part: part in text),
    "substr": _on_text(_substr),
    "sum": _known(_sum),
    "tobool": lambda mark, value: to_bool(value),
    "tolist": lambda mark, value: to_collection(value, LIST),
    "tomap": lambda mark, value: to_collection(value, MAP),
    "tonumber": lambda mark, value: to_number(value),
    "toset": lambda mark, values: values if values.kind == NULL else as_set(_items(values), mark),
    "tostring": lambda mark, value: to_string(value),
    "trim": _on_text(str.strip),
    "trimprefix": _on_text(str.removeprefix),
    "trimspace": strings.trimspace,
    "trimsuffix": _on_text(str.removesuffix),
    "upper": _on_text(partial(_recased, str.upper)),
    "values": _counted(lambda mark, value: listed(_entries(value).values(), mark)),
    "yamldecode": lambda mark, text: _decode(mark, text, as_yamldecode_reads),
    "yamlencode": lambda mark, value: to_yaml(value, mark),
    "zipmap": _counted(_zipmap),
}
