"""The table of Terraform's common functions. Each takes the mark of its call, and then its arguments."""

import base64
import math
import posixpath
from collections.abc import Callable
from functools import partial
from typing import Any

from . import decoders, lists, matching, strings
from .conversion import as_set, to_bool, to_collection, to_number, to_string
from .encoders import to_json, to_yaml
from .lists import items_of, ordered_items, sorted_entries
from .values import (
    COLLECTION,
    LIST,
    MAP,
    NULL,
    STRING,
    Failure,
    Mark,
    Value,
    as_string,
    doubt_in,
    listed,
    number_of,
    scalar,
    text_of,
    truth_of,
    unknown,
)

Function = Callable[..., Value]
_GIVING_LISTS = {"compact", "distinct", "formatlist", "range", "regexall", "sort", "split"}


def call(name: str, arguments: list[Value], mark: Mark) -> Value:
    try:
        result = FUNCTIONS[name](mark, *arguments)
    except (TypeError, ValueError, LookupError, ArithmeticError):
        raise Failure(f"{name}() cannot take these arguments") from None
    return result._replace(typing=COLLECTION) if name in _GIVING_LISTS and result.kind == LIST else result


def _needs_values(function: Function) -> Function:
    """For a function that needs every part of its arguments."""

    def guarded(mark: Mark, *arguments: Value) -> Value:
        doubt = next(filter(None, map(doubt_in, arguments)), "")
        return unknown(doubt, mark) if doubt else function(mark, *arguments)

    return guarded


def _needs_keys(function: Function) -> Function:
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

    return _needs_values(on_text)


def _on_numbers(function: Callable[..., Any]) -> Function:
    return _needs_values(lambda mark, *numbers: scalar(function(*map(number_of, numbers)), mark))


def _substr(text: str, offset: str, length: str) -> str:
    rest = strings.characters(text)[int(offset) :]
    # Terraform takes everything for a length of 0 from a negative offset.
    return "".join(rest if int(length) < 0 or int(offset) < 0 == int(length) else rest[: int(length)])


def _length(mark: Mark, value: Value) -> Value:
    return scalar(len(strings.characters(value.data) if value.kind == STRING else value.data), mark)


def _recased(change: Callable[[str], str], text: str) -> str:
    """Go changes one letter into one letter."""
    return change(text) if text.isascii() else "".join(new if len(new := change(old)) == 1 else old for old in text)


def _unchanged(mark: Mark, value: Value) -> Value:
    return value


FUNCTIONS: dict[str, Function] = {
    "abs": _on_numbers(abs),
    "alltrue": _needs_values(lambda mark, values: scalar(all(map(truth_of, items_of(values))), mark)),
    "anytrue": _needs_values(lambda mark, values: scalar(any(map(truth_of, items_of(values))), mark)),
    "base64decode": _on_text(lambda text: base64.b64decode(text, validate=True).decode()),
    "base64encode": _on_text(lambda text: base64.b64encode(text.encode()).decode()),
    "basename": _on_text(lambda path: posixpath.basename(path.rstrip("/")) or path[:1] or "."),
    "ceil": _on_numbers(math.ceil),
    "chomp": strings.chomp,
    "coalesce": lists.coalesce,
    "coalescelist": lists.coalescelist,
    "compact": lists.compact,
    "concat": lists.concat,
    "contains": lists.contains,
    "dirname": _on_text(lambda path: posixpath.normpath(posixpath.dirname(path))),
    "distinct": lists.distinct,
    "element": _needs_keys(lambda mark, values, at: ordered_items(values)[int(text_of(at)) % len(values.data)]),
    "endswith": _on_text(str.endswith),
    "flatten": lambda mark, values: listed(lists.flattened(values), mark),
    "floor": _on_numbers(math.floor),
    "format": strings.format_,
    "formatlist": strings.formatlist,
    "indent": strings.indent,
    "index": _needs_values(lists.index),
    "join": strings.join,
    "jsondecode": decoders.jsondecode,
    "jsonencode": lambda mark, value: to_json(value, mark),
    "keys": _needs_keys(lambda mark, value: listed((scalar(key, mark) for key in sorted_entries(value)), mark)),
    "length": _needs_keys(_length),
    "lower": _on_text(partial(_recased, str.lower)),
    "max": _needs_values(lambda mark, *numbers: to_number(max(numbers, key=number_of))),
    "merge": lists.merge,
    "min": _needs_values(lambda mark, *numbers: to_number(min(numbers, key=number_of))),
    "nonsensitive": _unchanged,
    "one": _needs_keys(lists.one),
    "provider::kubernetes::manifest_decode": decoders.decode,
    "provider::kubernetes::manifest_decode_multi": decoders.decode_all,
    "provider::kubernetes::manifest_encode": lambda mark, value: to_yaml(value, mark),
    "range": _needs_values(lists.range_),
    "regex": _needs_values(matching.first),
    "regexall": _needs_values(matching.every),
    "replace": strings.replace,
    "reverse": lambda mark, values: listed(reversed(items_of(values)), mark),
    "sensitive": _unchanged,
    "setproduct": _needs_keys(lists.setproduct),
    "setsubtract": _needs_values(lists.setsubtract),
    "setunion": lambda mark, *sets: as_set((item for each in sets for item in items_of(each)), mark),
    "slice": _needs_keys(lists.slice_),
    "sort": _needs_values(lambda mark, values: listed(sorted(map(as_string, items_of(values)), key=text_of), mark)),
    "split": strings.split,
    "startswith": _on_text(str.startswith),
    "strcontains": _on_text(lambda text, part: part in text),
    "substr": _on_text(_substr),
    "sum": _needs_values(lists.sum_),
    "tobool": lambda mark, value: to_bool(value),
    "tolist": lambda mark, value: to_collection(value, LIST),
    "tomap": lambda mark, value: to_collection(value, MAP),
    "tonumber": lambda mark, value: to_number(value),
    "toset": lambda mark, values: values if values.kind == NULL else as_set(items_of(values), mark),
    "tostring": lambda mark, value: to_string(value),
    "trim": _on_text(str.strip),
    "trimprefix": _on_text(str.removeprefix),
    "trimspace": strings.trimspace,
    "trimsuffix": _on_text(str.removesuffix),
    "upper": _on_text(partial(_recased, str.upper)),
    "values": _needs_keys(lambda mark, value: listed(sorted_entries(value).values(), mark)),
    "yamldecode": decoders.yamldecode,
    "yamlencode": lambda mark, value: to_yaml(value, mark),
    "zipmap": _needs_keys(lists.zipmap),
}
