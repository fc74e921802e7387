"""Helm's `--set` paths, which Argo CD's parameters, Flux's targetPath, helmfile and k3s all use."""

import re

from ..patterns import regex
from .layers import merge
from .node import Node, assembled

_SEGMENT = regex(r"((?:\\.|[^.\[\\])+)((?:\[[0-9]{1,5}\])*)(?:\.|\Z)", re.S)
_ASSIGNMENT = regex(r"(?:=\{[^{}]*\}|\\.|[^,\\])+", re.S)
_MAX_DEPTH = 30


def parse_path(path: str) -> list[str | int] | None:
    route: list[str | int] = []
    position = 0
    while position < len(path):
        if not (match := _SEGMENT.match(path, position)):
            return None
        route += [re.sub(r"\\(.)", r"\1", match[1]), *map(int, re.findall(r"[0-9]+", match[2]))]
        position = match.end()
    return route if 0 < len(route) <= _MAX_DEPTH else None


def typed(value: Node) -> Node:
    """As --set reads text: only whole numbers, true, false and null are converted."""
    text = value.raw
    if not isinstance(text, str) or value.unknown:
        return value
    if text.startswith("{") and text.endswith("}"):
        place = value.sealed("it is a list inside a string").place
        return assembled([Node(item, place) for item in text[1:-1].split(",") if item], place)
    words = {"true": True, "false": False, "null": None}
    whole = re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text)
    return Node(int(text) if whole else words.get(text.lower(), text), value.as_string().place, value.origin)


def split_assignments(text: str) -> list[tuple[str, str]]:
    """`a=1,b={x,y}` as paths and values. A backslash escapes a comma."""
    pairs = (match[0].partition("=") for match in _ASSIGNMENT.finditer(text))
    return [(path, value.replace("\\,", ",")) for path, _, value in pairs]


def set_layers(assignments: list[tuple[str, Node]], beneath: list[Node]) -> list[Node]:
    """One layer for all the assignments, each a path and a value. An index changes a list of the layers beneath."""
    layer, lower = assembled({}), merge(beneath)
    for path, value in assignments:
        if route := parse_path(path):
            layer = _assign(layer, lower, route, value)
    return [layer] if layer.names() else []


def _assign(node: Node, lower: Node, route: list[str | int], value: Node) -> Node:
    if not route:
        return value
    key, *rest = route
    if isinstance(key, str):
        base = node if node.is_map else assembled({})
        return base.with_child(key, _assign(base.child(key), lower.child(key), rest, value))
    # A list that only assignments make has no place where more items could be added.
    beneath = lower if lower.is_list or lower.unknown else assembled([])
    base = node if node.is_list else beneath
    items = base.elements()
    items += [Node(None)] * (key + 1 - len(items))
    items[key] = _assign(items[key], Node(), rest, value)
    return base.with_parts(items)
