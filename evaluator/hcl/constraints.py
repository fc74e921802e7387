"""What a variable's `type` does to its value: conversion, and the defaults of optional attributes."""

from .conversion import as_set, to_bool, to_collection, to_number, to_string, with_children
from .expr import Expr
from .expressions import Evaluator
from .values import LIST, MAP, NULL, STRUCTURE, UNKNOWN, Failure, Value, either, listed, mapped, text_of, unknown

_SCALARS = {"string": to_string, "number": to_number, "bool": to_bool}


def conformed(value: Value, constraint: Expr, evaluator: Evaluator) -> Value:
    """A value that does not fit is left as it is. Terraform would refuse it."""
    evaluator.spend(constraint.mark)
    name = constraint.names[0] if constraint.names else ""
    inner = constraint.parts[0] if constraint.parts else None
    if inner and name == "optional":
        return conformed(_defaulted(value, constraint, evaluator), inner, evaluator)
    if value.kind == UNKNOWN:
        options = (conformed(each, constraint, evaluator) for each in value.options)
        return unknown(value.doubt, value.mark, options)._replace(name=value.name, is_spread=value.is_spread)
    if name in _SCALARS:
        try:
            return _SCALARS[name](value)
        except Failure:
            return value
    if not inner:
        return value
    if (name, value.kind) in (("list", LIST), ("set", LIST), ("map", MAP)):
        # Defaults make it larger.
        children = listed(conformed(child, inner, evaluator) for child in value.children())
        value = with_children(value, children.data)._replace(size=children.size)
        return as_set(value.data, value.mark) if name == "set" else to_collection(value, value.kind)
    if name == "tuple" and value.kind == LIST and len(value.data) == len(inner.parts) and not value.open_end:
        items = (conformed(item, each, evaluator) for item, each in zip(value.data, inner.parts, strict=True))
        return with_children(value, items)._replace(typing=STRUCTURE)
    if name == "object" and value.kind == MAP and inner.kind == "object":
        types = {
            text_of(key.value): each for key, each in zip(inner.parts[::2], inner.parts[1::2], strict=True) if key.value
        }
        # Keys that the type lacks are dropped, so none can be added to where the value is written.
        entries = {key: conformed(_or_null(value.get(key)), each, evaluator) for key, each in types.items()}
        return mapped(entries, value.mark)._replace(typing=STRUCTURE)
    return value


def _or_null(entry: Value) -> Value:
    """An attribute that is left out is null."""
    return either(entry, Value(NULL), entry.doubt, entry.mark)._replace(is_spread=False) if entry.is_spread else entry


def _defaulted(value: Value, optional: Expr, evaluator: Evaluator) -> Value:
    if len(optional.parts) < 2:
        return value
    if value.options:
        return value._replace(options=tuple(_defaulted(each, optional, evaluator) for each in value.options))
    return evaluator.evaluate(optional.parts[1]) if value.kind == NULL else value
