"""What a variable's `type` does to its value: conversion, and the defaults of optional attributes."""

from .expressions import Evaluator
from .functions import to_bool, to_number
from .parse import Expr
from .values import BOOL, LIST, MAP, NULL, NUMBER, Failure, Value, as_set, as_string, listed, mapped, text_of


def conformed(value: Value, constraint: Expr, evaluator: Evaluator) -> Value:
    """A value that does not fit is left as it is. Terraform would refuse it."""
    name = constraint.names[0] if constraint.names else ""
    inner = constraint.parts[0] if constraint.parts else None
    try:
        if name == "string":
            return as_string(value) if value.kind in (NUMBER, BOOL) else value
        if name in ("number", "bool"):
            return to_number(value) if name == "number" else to_bool(value)
    except Failure:
        return value
    if not inner:
        return value
    if name == "optional":
        is_defaulted = value.kind == NULL and len(constraint.parts) > 1
        return conformed(evaluator.evaluate(constraint.parts[1]) if is_defaulted else value, inner, evaluator)
    if name in ("list", "set") and value.kind == LIST:
        items = [conformed(item, inner, evaluator) for item in value.data]
        return as_set(items, value.mark) if name == "set" else listed(items, value.mark)._replace(opening=value.opening)
    if name == "map" and value.kind == MAP:
        return _with_entries(value, {key: conformed(child, inner, evaluator) for key, child in value.data.items()})
    if name == "object" and value.kind == MAP and inner.kind == "object":
        types = {
            text_of(key.value): each for key, each in zip(inner.parts[::2], inner.parts[1::2], strict=True) if key.value
        }
        # Keys that the type lacks are dropped, so none can be added to where the value is written.
        return mapped({key: conformed(value.get(key), each, evaluator) for key, each in types.items()}, value.mark)
    return value


def _with_entries(value: Value, entries: dict[str, Value]) -> Value:
    return mapped(entries, value.mark, value.doubt)._replace(opening=value.opening, decoded=value.decoded)
