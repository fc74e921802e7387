"""What a CRD's schema does not know, by the API server's pruning rules."""

from collections.abc import Iterator
from typing import Any

from ...syntax.document import Route

OBJECT_FIELDS = ("apiVersion", "kind", "metadata")
"""The API server keeps these whether or not a schema lists them."""


def _get(schema: Any, key: str) -> Any:
    return schema.get(key) if isinstance(schema, dict) else None


def _properties(schema: Any) -> dict[str, Any]:
    properties = _get(schema, "properties")
    return properties if isinstance(properties, dict) else {}


def unknown_fields(
    value: Any, schema: Any, route: Route = (), keeps: bool = False
) -> Iterator[tuple[Route, list[str]]]:
    """The route of each field that would be pruned, with the names that its parent does know."""
    keeps = keeps or _get(schema, "x-kubernetes-preserve-unknown-fields") is True
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from unknown_fields(item, _get(schema, "items"), (*route, index), keeps)
    elif isinstance(value, dict):
        is_object = not route or _get(schema, "x-kubernetes-embedded-resource") is True
        properties, others = _properties(schema), _get(schema, "additionalProperties")
        for key, child in value.items():
            if child is None or (is_object and key in OBJECT_FIELDS):
                continue
            if key in properties or others is not None:
                if isinstance(child, dict | list):
                    yield from unknown_fields(child, properties.get(key, others), (*route, key))
            elif not keeps:
                yield (*route, key), list(properties)


def added_fields(new: Any, old: Any, route: Route = ()) -> Iterator[Route]:
    """The fields of the new schema that the old one would prune."""
    known = _properties(old)
    is_open = _get(old, "x-kubernetes-preserve-unknown-fields") or _get(old, "additionalProperties") or not old
    for key, child in _properties(new).items():
        if key in known:
            yield from added_fields(child, known[key], (*route, key))
        elif not is_open and (route or key not in OBJECT_FIELDS):
            yield (*route, key)
    for key in ("items", "additionalProperties"):
        if isinstance(_get(new, key), dict):
            yield from added_fields(new[key], _get(old, key), route)
