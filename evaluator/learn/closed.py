"""Reads the closed blocks from a chart's schema. What is left out, such as `anyOf`, could only refuse more."""

import json
from typing import Any

from ..knowledge.closed import CLOSED, FREE, ITEMS, OTHERS
from ..knowledge.versioned import Spec
from .lab.chart import Chart

_MOST_SCHEMAS = 50_000
_MAX_DEPTH = 30


def closed_blocks(chart: Chart) -> Spec:
    """Only of the chart's own schema. A subchart's counts only while that is switched on."""
    try:
        schema = json.loads(chart.files.get("values.schema.json", b"{}"))
    except (ValueError, RecursionError):
        return {}
    return _Reader(schema).tree(schema, ())


class _Reader:
    def __init__(self, root: Any) -> None:
        self._root = root
        # References can make a small schema into a tree of any size.
        self._budget = _MOST_SCHEMAS

    def tree(self, schema: Any, above: tuple[int, ...]) -> Spec:
        """Empty if nothing in it is closed."""
        self._budget -= 1
        if not isinstance(schema, dict) or id(schema) in above or len(above) > _MAX_DEPTH or self._budget < 0:
            return {}
        above = (*above, id(schema))
        if "$ref" in schema:
            return self.tree(self._referred(schema["$ref"]), above)
        properties = schema["properties"] if isinstance(schema.get("properties"), dict) else {}
        listed: Spec = {key: self.tree(each, above) for key, each in properties.items()}
        others = None if schema.get("patternProperties") else schema.get("additionalProperties")
        rest = {CLOSED: others is False, OTHERS: self.tree(others, above)}
        if any(rest.values()):
            listed = {key: each or FREE for key, each in listed.items()}
        items = {} if "prefixItems" in schema else self.tree(schema.get("items"), above)
        return {key: each for key, each in (listed | rest | {ITEMS: items}).items() if each}

    def _referred(self, reference: Any) -> Any:
        if not isinstance(reference, str) or not reference.startswith("#/"):
            return None
        schema = self._root
        for key in reference.split("/")[1:]:
            schema = schema.get(key) if isinstance(schema, dict) else None
        return schema
