"""Helm's merge of values: maps merge, lists and scalars replace, and null deletes a default."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..syntax.document import Place
from .node import CHART, MISSING, WRITTEN, Node

_NOTHING = Node()
_DISPUTED = "a null in a parent chart's values.yaml deletes the subchart's default in Helm 3, but not in Helm 4"


class DisputedNull(Node):
    """A null that Helm's versions treat differently if there is a default beneath it."""

    __slots__ = ()


def merge(layers: Sequence[Node], defaults: Node = _NOTHING, home: Place | None = None) -> Node:
    """`layers` run from lowest to highest. What none of them sets would be written at `home`."""
    maps: list[Node] = []
    for layer in reversed(layers):
        if layer.raw is MISSING and not layer.unknown:
            continue
        if layer.is_map:
            maps.insert(0, layer)
        elif not maps and isinstance(layer, DisputedNull):
            return Node(MISSING, layer.place, unknown=_DISPUTED if defaults.truthy else defaults.unknown)
        elif not maps:
            # A null that deletes no default stays in the values, and is rendered.
            is_spent = layer.raw is None and defaults.raw is not MISSING
            return Node(MISSING, layer.place, layer.origin, layer.unknown) if is_spent else layer
        elif layer.unknown:
            maps.insert(0, layer)
        else:
            # The map above replaces this value and the layers beneath it, but not the chart's defaults.
            home = maps[-1].place
            break
    if maps or defaults.is_map:
        return _Merged(maps, defaults if defaults.is_map or defaults.unknown else _NOTHING, home)
    return Node(defaults.raw, home, CHART, defaults.unknown)


class _Merged(Node):
    """Merges one key at a time, since rules read a few keys of files that have thousands."""

    __slots__ = ("_children", "_children_at", "_defaults", "_maps")

    def __init__(self, maps: list[Node], defaults: Node, home: Place | None) -> None:
        super().__init__({}, home, WRITTEN if maps else CHART)
        self._maps = maps
        self._defaults = defaults
        self._children: dict[str | int, Node] = {}
        self._children_at = home
        for layer in (*maps, defaults):
            self.rest = self.rest or layer.unknown or layer.rest

    @property
    def is_as_read(self) -> bool:
        return False

    def child(self, key: str | int) -> Node:
        if self.parts is not None:
            return super().child(key)
        home = self.place
        # A copy at another place cannot use what is remembered.
        if home is not self._children_at:
            self._children, self._children_at = {}, home
        if not (child := self._children.get(key)):
            layers = [layer.child(key) for layer in self._maps]
            defaults = _NOTHING if self._defaults is _NOTHING else self._defaults.child(key)
            child = self._children[key] = merge(layers, defaults, home and home.below((key,)))
        return child.blurred(self.unknown) if self.unknown else child

    def names(self) -> list[str]:
        if self.parts is not None:
            return super().names()
        names = dict.fromkeys(name for layer in (self._defaults, *self._maps) for name in layer.names())
        return [name for name in names if self._has(name)]

    def plain(self) -> Any:
        if self.parts is None and len(self._maps) == 1 and self._defaults is _NOTHING:
            only = self._maps[0]
            if only.is_map and only.is_as_read:
                return only.raw
        return super().plain()

    def _has(self, name: str) -> bool:
        top = self._maps[-1] if self._maps else self._defaults
        # The common case, which needs no merging.
        if top.is_as_read and top.is_map and top.raw.get(name) is not None:
            return True
        child = self.child(name)
        return child.raw is not MISSING or bool(child.unknown)
