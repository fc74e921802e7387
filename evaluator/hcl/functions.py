"""Terraform's common functions. Each takes the mark of its call, and then its arguments."""

import base64
import math
import posixpath
from collections.abc import Callable, Iterator
from typing import Any

from . import strings
from .encoding import documents_in, to_json, to_yaml
from .values import (
    LIST,
    MAP,
    MOST_VALUES,
    NOTHING,
    NULL,
    STRING,
    UNKNOWN,
    Failure,
    Mark,
    Refusal,
    Value,
    as_set,
    as_string,
    doubt_in,
    listed,
    mapped,
    number_of,
    plain,
    same,
    scalar,
    spread,
    text_of,
    truth_of,
    unknown,
)

Function = Callable[..., Value]


def call(name: str, arguments: list[Value], mark: Mark) -> Value:
    try:
        return FUNCTIONS[name](mark, *arguments)
    except (TypeError, ValueError, LookupError, ArithmeticError):
        raise Failure(f"{name}() cannot take these arguments") from None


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


def _entries(value: Value) -> dict[str, Value]:
    if value.kind not in (MAP, UNKNOWN):
        raise Failure(f"a {value.kind} is used as a map")
    return {key: value.data[key] for key in sorted(value.data or ())}


def _merge(mark: Mark, *maps: Value) -> Value:
    merged: dict[str, Value] = {}
    given = [each for each in maps if each.kind != NULL]
    for each in given:
        if each.doubt:
            merged = {key: unknown(each.doubt, child.mark) for key, child in merged.items()}
        merged |= _entries(each)
    # A key that is added to any of them is in the result.
    home = next((each for each in given if each.data and (each.opening or each.decoded)), NOTHING)
    doubt = next((each.doubt for each in given if each.doubt), "")
    return mapped(merged, home.mark or mark, doubt)._replace(opening=home.opening, decoded=home.decoded)


def _flat(value: Value) -> Iterator[Value]:
    for item in _items(value):
        if item.kind == LIST:
            yield from _flat(item)
        elif item.kind == UNKNOWN:
            yield spread(item.doubt, item.mark, (each for option in item.options for each in _flat(listed([option]))))
        else:
            yield item


def _compact(mark: Mark, values: Value) -> Value:
    kept = (each for each in _items(values) if each.kind != NULL and each.data != "")
    return listed((each._replace(is_spread=True) if each.kind == UNKNOWN else as_string(each) for each in kept), mark)


def _coalesce(mark: Mark, *values: Value) -> Value:
    return [each for each in values if each.kind != NULL and each.data != ""][0]  # noqa: RUF015


def _coalescelist(mark: Mark, *lists: Value) -> Value:
    first = [each for each in lists if each.kind != NULL and _items(each)][0]  # noqa: RUF015
    return unknown(first.open_end, mark) if first.open_end else first


def _distinct(mark: Mark, values: Value) -> Value:
    first: dict[object, Value] = {}
    for index, each in enumerate(_items(values)):
        first.setdefault(index if doubt_in(each) else repr(plain(each)), each)
    return listed(first.values(), mark)


def _contains(mark: Mark, values: Value, wanted: Value) -> Value:
    if not doubt_in(wanted) and any(not doubt_in(each) and same(each, wanted) for each in _items(values)):
        return scalar(True, mark)
    doubt = doubt_in(values) or (doubt_in(wanted) if values.data else "")
    return unknown(doubt, mark) if doubt else scalar(False, mark)


def _index(mark: Mark, values: Value, wanted: Value) -> Value:
    return scalar([same(each, wanted) for each in _items(values)].index(True), mark)


def _range(mark: Mark, *bounds: Value) -> Value:
    numbers = [int(number_of(each)) for each in bounds]
    numbers = [0, *numbers] if len(numbers) == 1 else numbers
    steps = range(numbers[0], numbers[1], -1) if len(numbers) == 2 and numbers[0] > numbers[1] else range(*numbers)
    if len(steps) > 1024:
        raise Refusal("range() gives more than 1,024 numbers, which Terraform refuses too", mark)
    return listed((scalar(each, mark) for each in steps), mark)


def _setproduct(mark: Mark, *sets: Value) -> Value:
    rows: list[list[Value]] = [[]]
    for each in sets:
        if len(rows) * len(_items(each)) > MOST_VALUES:
            raise Refusal(f"a value grows past {MOST_VALUES:,} parts", mark)
        rows = [[*row, item] for row in rows for item in each.data]
    return listed((listed(row, mark) for row in rows), mark)


def _slice(mark: Mark, values: Value, start: Value, end: Value) -> Value:
    if not 0 <= number_of(start) <= number_of(end) <= len(_items(values)):
        raise Failure("slice() goes past the end of its list")
    return listed(values.data[int(number_of(start)) : int(number_of(end))], mark)


def _substr(text: str, offset: str, length: str) -> str:
    return text[int(offset) :][: None if int(length) < 0 else int(length)]


def _one(mark: Mark, values: Value) -> Value:
    (only,) = _items(values) or [NOTHING]
    return only


def _zipmap(mark: Mark, keys: Value, values: Value) -> Value:
    if doubt := doubt_in(keys):
        return unknown(doubt, mark)
    return mapped(dict(zip(map(text_of, _items(keys)), _items(values), strict=True)), mark)


def _decode_all(mark: Mark, text: Value) -> Value:
    return unknown(text.doubt, mark) if text.kind == UNKNOWN else listed(_documents(text), mark)


def _documents(text: Value) -> list[Value]:
    try:
        return documents_in(as_string(text))
    except Failure:
        if not text.doubt:
            raise
        return [spread(text.doubt, text.mark)]


def _decode(mark: Mark, text: Value) -> Value:
    documents = [text] if text.kind == UNKNOWN else _documents(text)
    if doubt := next((each.doubt for each in documents if each.kind == UNKNOWN), ""):
        return unknown(doubt, mark)
    (only,) = documents or [NOTHING]
    return only


def to_number(value: Value) -> Value:
    if value.kind != STRING or value.doubt:
        return unknown(value.doubt, value.mark) if value.doubt else value
    return scalar(number_of(value), value.mark)._replace(pieces=value.pieces)


def to_bool(value: Value) -> Value:
    if value.kind != STRING or value.doubt:
        return unknown(value.doubt, value.mark) if value.doubt else value
    return scalar(truth_of(value), value.mark)._replace(pieces=value.pieces)


def _unchanged(mark: Mark, value: Value) -> Value:
    return value


FUNCTIONS: dict[str, Function] = {
    "abs": _on_numbers(abs),
    "alltrue": _known(lambda mark, values: scalar(all(map(truth_of, _items(values))), mark)),
    "anytrue": _known(lambda mark, values: scalar(any(map(truth_of, _items(values))), mark)),
    "base64decode": _on_text(lambda text: base64.b64decode(text, validate=True).decode()),
    "base64encode": _on_text(lambda text: base64.b64encode(text.encode()).decode()),
    "basename": _on_text(lambda path: posixpath.basename(path.rstrip("/"))),
    "ceil": _on_numbers(math.ceil),
    "chomp": strings.chomp,
    "coalesce": _coalesce,
    "coalescelist": _coalescelist,
    "compact": _compact,
    "concat": lambda mark, *lists: listed((item for each in lists for item in _items(each)), mark),
    "contains": _contains,
    "dirname": _on_text(lambda path: posixpath.dirname(path) or "."),
    "distinct": _distinct,
    "element": _counted(lambda mark, values, at: _items(values)[int(number_of(at)) % len(values.data)]),
    "endswith": _on_text(str.endswith),
    "flatten": lambda mark, values: listed(_flat(values), mark),
    "floor": _on_numbers(math.floor),
    "format": strings.format_,
    "formatlist": strings.formatlist,
    "indent": strings.indent,
    "index": _known(_index),
    "join": strings.join,
    "jsondecode": _decode,
    "jsonencode": lambda mark, value: to_json(value, mark),
    "keys": _counted(lambda mark, value: listed((scalar(key, mark) for key in _entries(value)), mark)),
    "length": _counted(lambda mark, value: scalar(len(value.data), mark)),
    "lower": _on_text(str.lower),
    "max": _known(lambda mark, *numbers: to_number(max(numbers, key=number_of))),
    "merge": _merge,
    "min": _known(lambda mark, *numbers: to_number(min(numbers, key=number_of))),
    "nonsensitive": _unchanged,
    "one": _counted(_one),
    "provider::kubernetes::manifest_decode": _decode,
    "provider::kubernetes::manifest_decode_multi": _decode_all,
    "provider::kubernetes::manifest_encode": lambda mark, value: to_yaml(value, mark),
    "range": _known(_range),
    "replace": strings.replace,
    "reverse": lambda mark, values: listed(reversed(_items(values)), mark),
    "sensitive": _unchanged,
    "setproduct": _counted(_setproduct),
    "setunion": lambda mark, *sets: as_set((item for each in sets for item in _items(each)), mark),
    "slice": _counted(_slice),
    "sort": _known(lambda mark, values: listed(sorted(map(as_string, _items(values)), key=text_of), mark)),
    "split": strings.split,
    "startswith": _on_text(str.startswith),
    "strcontains": _on_text(lambda text, part: part in text),
    "substr": _on_text(_substr),
    "sum": _known(lambda mark, values: scalar(sum(map(number_of, _items(values))), mark)),
    "tobool": lambda mark, value: to_bool(value),
    "tolist": lambda mark, value: value._replace(is_set=False),
    "tomap": _unchanged,
    "tonumber": lambda mark, value: to_number(value),
    "toset": lambda mark, values: values if values.kind == NULL else as_set(_items(values), mark),
    "tostring": lambda mark, value: value if value.kind == NULL else as_string(value),
    "trim": _on_text(str.strip),
    "trimprefix": _on_text(str.removeprefix),
    "trimspace": strings.trimspace,
    "trimsuffix": _on_text(str.removesuffix),
    "upper": _on_text(str.upper),
    "values": _counted(lambda mark, value: listed(_entries(value).values(), mark)),
    "yamldecode": _decode,
    "yamlencode": lambda mark, value: to_yaml(value, mark),
    "zipmap": _counted(_zipmap),
}
