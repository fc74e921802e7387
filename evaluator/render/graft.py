"""Compares an object with its render from marked values, and moves what the marks reach to the places of the values."""

import re
from difflib import SequenceMatcher
from typing import Any

from ..charts.inlets import FlagValue, Inlets
from ..knowledge.conventions import matches
from ..syntax.document import Route
from ..syntax.scalars import as_text
from ..tree.node import MISSING, WRITTEN, Embedding, Node, Removed, embedded, unseen
from .marks import SENTINEL
from .runs import Change
from .values import Values

_SENTINEL = re.compile(rf"(--)?{SENTINEL}([0-9]+)")
_BUILT = "the template builds it from this value"
# Any other map would change the object's meaning by being there.
_MAY_BE_EMPTY = ("resources", "requests", "limits", "helm")


class Graft:
    def __init__(self, values: Values, marks: dict[str, Change], switch: Route = ()) -> None:
        """`switch` is the value that was turned on for this render, if one was."""
        self._values = values
        self._marks = marks
        self._switch = switch

    def onto(self, node: Node, other: Any, key: str = "") -> Node:
        """What an earlier render has placed stays where it is."""
        if node.plain() == other:
            return node
        if isinstance(other, dict):
            return self._map(node, other, key) if node.is_map or not node.present else node
        if isinstance(other, list):
            return self._list(node, other, key) if node.is_list or not node.present else node
        if isinstance(other, str) and "\n" in other.strip():
            return self._text(node, other)
        return self._scalar(node, as_text(other), key) if _is_in_template(node) and not node.is_map else node

    def _map(self, node: Node, other: dict[str, Any], key: str) -> Node:
        block = next(filter(None, map(self._holder, other)), None)
        if key.endswith("Probe") and not other.keys() >= set(node.names()):
            # Such a value replaces the probe, so one field written there would leave it without a handler.
            return node.blurred(_doubt(self._values.at(block))) if block else node
        if block and _is_in_template(node):
            node = self._adopted(node, block)
        if not node.present and key not in _MAY_BE_EMPTY:
            return node
        parts = node.as_parts()
        for name in (name for name in other if not _SENTINEL.fullmatch(name)):
            child = node.child(name)
            # A variable's name tells what its value is.
            hint = node.child("name").text if name == "value" else name
            if (grafted := self.onto(child, other[name], hint)) is not child:
                parts[name] = grafted
        return node.with_parts(parts) if parts else node

    def _holder(self, name: str) -> Route | None:
        """The map or list to which this key, flag or variable was added."""
        match = _SENTINEL.fullmatch(name)
        return self._marks[match[2]].route[:-1] if match and match[2] in self._marks else None

    def _adopted(self, node: Node, route: Route) -> Node:
        """The values at the route are printed here whole, perhaps beside what the template adds."""
        source = self._values.at(route)
        if not source.place and not source.unknown and not node.is_map:
            return node
        if node.is_map and (source.is_map or not source.present):
            shared = [name for name in node.names() if name in source.names()]
            parts = {name: self._adopted(node.child(name), (*route, name)) for name in shared}
            adopted = node.with_parts(node.as_parts() | parts).at(source.place or node.place)
            adopted.origin = WRITTEN if source.origin == WRITTEN else node.origin
            adopted.rest = _doubt(source)
            return adopted
        if node.is_list and node.plain() == source.plain() and source.origin == node.origin and source.place:
            return source
        if not node.present and not source.truthy:
            return _placed(node, source, _doubt(source))
        return _placed(node, source, source.unknown) if node.text and node.text == source.text else node

    def _scalar(self, node: Node, other: str, key: str) -> Node:
        if node.is_list:
            return node
        flag, equals, setting = other.partition("=") if other.startswith("-") else ("", "", other)
        kind = FlagValue if equals else Node
        if self._switch:
            if setting != "true" or not matches("electionSign", flag or key):
                return node
            source = self._values.at(self._switch)
            return _placed(node, source, source.unknown, kind)
        marks = [self._marks[number] for number in re.findall(r"[0-9]{4,}", other) if number in self._marks]
        if not marks:
            return node.blurred(self._values.hidden)
        source, marked = self._values.at(marks[0].route), as_text(marks[0].value) if len(marks) == 1 else ""
        if source.truthy and source.text not in node.text:
            return node.blurred(source.unknown)
        if marked in (other, setting) and source.place:
            return _placed(node, source, source.unknown, Node if marked == other else kind)
        if source.truthy and source.place:
            return _placed(node, source.sealed(_BUILT), source.unknown)
        return node.blurred(source.unknown)

    def _text(self, node: Node, other: str) -> Node:
        """YAML in a string: the values of an Application, or a configuration file."""
        if not node.place or not re.search(r"[0-9]{4}", other):
            return node
        documents, others = embedded(node) or [Node(None, node.place)], embedded(Node(other, node.place))
        if len(documents) != len(others) or not all(each.is_map for each in others):
            return node
        text = Embedding(node.text or "{}", node.place, node.origin, node.unknown)
        text.documents = [self.onto(each, marked.plain()) for each, marked in zip(documents, others, strict=True)]
        return text

    def _list(self, node: Node, other: list[Any], key: str) -> Node:
        items = node.elements()
        pairs = paired([item.plain() for item in items], other)
        for index, position in pairs.items():
            items[index] = self.onto(items[index], other[position])
        added = [item for position, item in enumerate(other) if position not in pairs.values()]
        if key not in ("args", "command", "env") or not added:
            return node.with_parts(items) if items else node
        inlets = _inlets(node, items)
        for item in added:
            if holder := self._holder(name_of(item)):
                self._add_extra(inlets, holder, len(pairs) == len(items))
            elif source := self._source_of(item):
                if source.place:
                    inlets.named.setdefault(name_of(item), source.place)
                if source.unknown:
                    inlets.parts = [*inlets.elements(), _hidden(item, source)]
        return inlets

    def _add_extra(self, inlets: Inlets, route: Route, keeps_the_rest: bool) -> None:
        source, items = self._values.at(route), inlets.elements()
        given = {repr(each.plain()): each for each in source.elements() if each.place}
        items = [given.get(repr(item.plain()), item) if _is_in_template(item) else item for item in items]
        inlets.parts = [*items, unseen(_doubt(source), source.place)] if _doubt(source) else items
        if keeps_the_rest and source.place and not (inlets.extra and not _is_in_template(inlets.extra)):
            inlets.extra, inlets.extra_is_map = source, source.is_map

    def _source_of(self, item: Any) -> Node | None:
        """The value that made a flag or a variable appear, and that it holds as it is."""
        setting = as_text(item.get("value")) if isinstance(item, dict) else as_text(item).partition("=")[2]
        if self._switch:
            is_election = matches("electionSwitch", name_of(item)) and setting in ("", "true")
            return self._values.at(self._switch) if is_election else None
        return self._values.at(self._marks[setting].route) if setting in self._marks else None


def name_of(item: Any) -> str:
    """What tells an item of a list from the others, whatever its value."""
    if isinstance(item, dict):
        return str(item.get("name", ""))
    return item.partition("=")[0] if isinstance(item, str) and item.startswith("-") else ""


def paired(items: list[Any], others: list[Any]) -> dict[int, int]:
    """By the position of an item, that of the same item among the others."""
    matcher = SequenceMatcher(None, [name_of(each) for each in items], [name_of(each) for each in others], False)
    return {a + step: b + step for a, b, size in matcher.get_matching_blocks() for step in range(size)}


def _is_in_template(node: Node) -> bool:
    return not node.place or node.place.origin.is_render


def _doubt(source: Node) -> str:
    return source.unknown or source.rest


def _placed(node: Node, source: Node, unknown: str, kind: type[Node] = Node) -> Node:
    """An absent key stays absent. What a template gives in place of an empty value keeps the template's origin."""
    origin = source.origin if source.truthy or (source.raw is None and not node.present) else node.origin
    return (Removed if node.raw is MISSING else kind)(node.raw, source.place, origin, node.unknown or unknown)


def _hidden(item: Any, source: Node) -> Node:
    """The flag or variable that a value out of view may bring."""
    if not isinstance(item, dict):
        return FlagValue(f"{name_of(item)}=", source.place, source.origin, source.unknown)
    return Node().with_parts({"name": Node(name_of(item)), "value": unseen(source.unknown, source.place)})


def _inlets(node: Node, items: list[Node]) -> Inlets:
    """Until a value is found that adds to the list, the template is where to add."""
    inlets = Inlets()
    inlets.place, inlets.origin, inlets.unknown, inlets.rest = node.place, node.origin, node.unknown, ""
    inlets.parts, inlets.extra = items, node
    if isinstance(node, Inlets):
        inlets.named, inlets.extra, inlets.extra_is_map = dict(node.named), node.extra, node.extra_is_map
    return inlets
