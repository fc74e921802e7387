"""Values that are not known. They are tried in several ways, and whatever that changes is not known either."""

import re
from typing import Any

from ..syntax.document import Route
from ..syntax.templates import placeholder
from ..tree.node import CHART, Node, unseen
from .graft import name_of, paired
from .runs import Change
from .uses import Use
from .values import Values

_WHOLE = re.compile(r"\$\{[^}]*\}|\{\{[^{}]*\}\}|<path:[^>]*>|ENC\[.*\]|ref\+\w+://\S*")
# These are for the chart's own `tpl`.
_FOR_HELM = re.compile(r"\{\{.*(?:\.(?:Values|Release|Chart|Capabilities)\b|\b(?:include|template) )")
_SWITCH = re.compile(r"(?i)elect|probe|liveness|readiness|startup|resources")
_MOST_LITERALS = 3


class Doubts:
    def __init__(self, values: Values, read: dict[Route, Use]) -> None:
        scalars = {route: node for route, node in values.nodes.items() if not node.is_map and not node.is_list}
        self._unknown = {route: node for route, node in scalars.items() if _is_unknown(node, values.hidden)}
        named = (route for route in read if _SWITCH.search(str(route)) and type(values.get(route).raw) is bool)
        self._switches = {route: values.get(route) for route in named if values.get(route).unknown}
        self._read = read
        self.reason = next((node.unknown for node in self._unknown.values()), values.hidden)
        """Empty if all the values are known."""

    def readings(self) -> list[list[Change]]:
        """Each as text, as a number, as nothing, and as what the templates compare it with."""
        readings = [[Change(route, node.text or "${}") for route, node in self._unknown.items()]]
        readings += [[Change(route, value) for route in self._unknown] for value in (2, "")]
        literals = {route: self._literals(route) for route in self._unknown}
        for index in range(_MOST_LITERALS):
            readings.append([Change(route, texts[index]) for route, texts in literals.items() if index < len(texts)])
        return [*readings, [Change(route, not node.raw) for route, node in self._switches.items()]]

    def _literals(self, route: Route) -> list[str]:
        return sorted(self._read.get(route, Use()).literals - {""})


def _is_unknown(node: Node, hidden: str) -> bool:
    """What is only hidden keeps its value for the render, and text around a variable stays text whatever that is."""
    if not node.unknown or node.unknown == hidden or node.origin == CHART or _FOR_HELM.search(node.text):
        return False
    return not placeholder(node.text) or bool(_WHOLE.fullmatch(node.text))


def blurred_where_different(node: Node, other: Any, reason: str) -> Node:
    if node.plain() == other:
        return node
    if node.is_map and isinstance(other, dict):
        names = dict.fromkeys([*node.names(), *(name for name in other if other[name] is not None)])
        changed = {name: blurred_where_different(node.child(name), other.get(name), reason) for name in names}
        return node.with_parts(node.as_parts() | changed)
    if node.is_list and isinstance(other, list):
        items = node.elements()
        pairs = paired([item.plain() for item in items], other)
        for index, item in enumerate(items):
            items[index] = blurred_where_different(item, other[pairs[index]] if index in pairs else None, reason)
        added = [each for position, each in enumerate(other) if position not in pairs.values()]
        return node.with_parts(items + [_possible(each, reason) for each in added if not _is_container(each)])
    return node.blurred(reason)


def _is_container(item: Any) -> bool:
    return isinstance(item, dict) and "image" in item


def _possible(item: Any, reason: str) -> Node:
    if not name_of(item):
        return unseen(reason)
    if isinstance(item, dict):
        return Node().with_parts({"name": Node(name_of(item)), "value": unseen(reason)})
    return Node(item, unknown=reason)
