"""The fields that one schema of a CRD adds to another, and removes."""

from collections.abc import Iterator
from typing import Any

from ..knowledge.versioned import Spec
from .memo import Memo


def remember_fields(digest: str, schemas: dict[str, Any], memo: Memo) -> None:
    memo.recall(("fields", digest), lambda: [field for name in schemas for field in _fields(schemas[name], name)])
    memo.recall(("open", digest), lambda: [block for name in schemas for block in _open(schemas[name], name)])


def field_changes(old: Spec, new: Spec, memo: Memo) -> Spec:
    """Of two CRDs whose fields were remembered. Only the topmost field of a block that comes or goes."""
    before, after = (set(memo.recall(("fields", shape["hash"]), list)) for shape in (old, new))

    def topmost(fields: set[str]) -> list[str]:
        return sorted(field for field in fields if field.rpartition(".")[0] not in fields)

    def kept(fields: list[str], lacking: Spec) -> list[str]:
        blocks = set(memo.recall(("open", lacking["hash"]), list))
        return [field for field in fields if field.rpartition(".")[0] in blocks]

    added, removed = topmost(after - before), topmost(before - after)
    return {"added": added, "removed": removed, "kept": sorted(kept(added, old) + kept(removed, new))}


def _fields(schema: Any, name: str) -> Iterator[str]:
    yield name
    while isinstance(schema, dict):
        properties = schema.get("properties")
        for key, child in properties.items() if isinstance(properties, dict) else ():
            yield from _fields(child, f"{name}.{key}")
        schema = schema.get("items") or schema.get("additionalProperties")


def _open(schema: Any, name: str, is_in_map: bool = False) -> Iterator[str]:
    """The blocks in which the API server may keep a key that the schema does not list."""
    while isinstance(schema, dict):
        is_in_map = is_in_map or bool(schema.get("additionalProperties"))
        if is_in_map or schema.get("x-kubernetes-preserve-unknown-fields"):
            yield name
        if schema.get("x-kubernetes-embedded-resource"):
            yield from (name, f"{name}.metadata")
        properties = schema.get("properties")
        for key, child in properties.items() if isinstance(properties, dict) else ():
            yield from _open(child, f"{name}.{key}", is_in_map)
        schema = schema.get("items") or schema.get("additionalProperties")
