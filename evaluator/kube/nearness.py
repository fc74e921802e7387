"""Decides which things end up in the same cluster. docs/crds.md gives the rules."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import Protocol, TypeVar

from .manifest import Manifest, Scope

SAME_UNIT = 9000
SAME_ROOT = 2000
SAME_FOLDER = 1000


class Located(Protocol):
    @property
    def scope(self) -> Scope: ...

    @property
    def files(self) -> frozenset[str]: ...


_T = TypeVar("_T", bound=Located)


def closeness(one: Scope, other: Scope) -> int:
    """Higher is closer; 0 means that they are known to be in different clusters."""
    if one.tree and other.tree and one.tree != other.tree:
        return 0
    if one.destination and other.destination and one.destination != other.destination:
        return 0
    if one.unit == other.unit:
        return SAME_UNIT
    folders = [os.path.dirname(scope.anchor).split(os.sep) for scope in (one, other)]
    by_folder = SAME_FOLDER if folders[0] == folders[1] else 1 + sum(takewhile(bool, map(str.__eq__, *folders)))
    return by_folder + SAME_ROOT * ((one.anchor == other.anchor) + bool(one.tree and one.tree == other.tree))


def nearest(scope: Scope, candidates: Iterable[_T], rivals: Sequence[Scope] = ()) -> list[_T]:
    """The closest candidates, leaving out those that are closer still to one of the rivals."""
    ranked = [(closeness(scope, candidate.scope), candidate) for candidate in candidates]
    for level in sorted({level for level, _ in ranked if level}, reverse=True):
        tied = [candidate for rank, candidate in ranked if rank == level]
        claimed = {s for s in {c.scope for c in tied} if any(closeness(rival, s) > level for rival in rivals)}
        if free := [candidate for candidate in tied if candidate.scope not in claimed]:
            return free
    return []


class Index:
    """Finds the objects that another refers to."""

    def __init__(self, manifests: Iterable[Manifest]) -> None:
        self._by_kind: dict[str, list[Manifest]] = defaultdict(list)
        for manifest in manifests:
            self._by_kind[manifest.kind].append(manifest)
        self._keyed: dict[tuple[str, object], dict[str, list[Manifest]]] = {}

    def kinds(self) -> list[str]:
        return list(self._by_kind)

    def of_kind(self, kind: str) -> list[Manifest]:
        return self._by_kind.get(kind, [])

    def keyed(self, kind: str, keys: Callable[[Manifest], Iterable[str]], key: str) -> list[Manifest]:
        """The objects of a kind for which `keys` yields `key`."""
        if (kind, keys) not in self._keyed:
            table = self._keyed[kind, keys] = defaultdict(list)
            for manifest in self.of_kind(kind):
                for each in set(keys(manifest)):
                    table[each].append(manifest)
        return self._keyed[kind, keys].get(key, [])

    def named(self, kind: str, name: str, scope: Scope, namespace: str = "") -> list[Manifest]:
        candidates = self.keyed(kind, _names, name)
        return nearest(scope, [m for m in candidates if not namespace or m.namespace in ("", namespace)])

    def find(self, kind: str, name: str, scope: Scope, namespace: str = "") -> Manifest | None:
        """None if it is not in view, or if equally near ones differ."""
        found = self.named(kind, name, scope, namespace)
        if found and all(
            other.node is found[0].node or other.node.plain() == found[0].node.plain() for other in found[1:]
        ):
            return found[0]
        return None


def _names(manifest: Manifest) -> Iterable[str]:
    return manifest.names
