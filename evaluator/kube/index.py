"""Finds the objects that another refers to."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from .manifest import Manifest
from .site import Neighbours, Site

Keys = Callable[[Manifest], Iterable[str]]


class Index:
    def __init__(self, manifests: Iterable[Manifest]) -> None:
        self._by_kind: dict[str, list[Manifest]] = defaultdict(list)
        for manifest in manifests:
            self._by_kind[manifest.kind].append(manifest)
        self._keyed: dict[tuple[str, Keys], dict[str, list[Manifest]]] = {}
        self._named: dict[tuple[str, str, str], Neighbours[Manifest]] = {}
        self._agreed: dict[int, Manifest | None] = {}

    def kinds(self) -> list[str]:
        return list(self._by_kind)

    def of_kind(self, kind: str) -> list[Manifest]:
        return self._by_kind.get(kind, [])

    def keyed(self, kind: str, keys: Keys, key: str) -> list[Manifest]:
        """The objects of a kind for which `keys` yields `key`."""
        if (kind, keys) not in self._keyed:
            table = self._keyed[kind, keys] = defaultdict(list)
            for manifest in self.of_kind(kind):
                for each in set(keys(manifest)):
                    table[each].append(manifest)
        return self._keyed[kind, keys].get(key, [])

    def named(self, kind: str, name: str, site: Site, namespace: str = "") -> list[Manifest]:
        """The nearest objects of that name."""
        key = (kind, name, namespace)
        if key not in self._named:
            candidates = self.keyed(kind, _names, name)
            self._named[key] = Neighbours(m for m in candidates if not namespace or m.namespace in ("", namespace))
        return self._named[key].nearest(site)

    def find(self, kind: str, name: str, site: Site, namespace: str = "") -> Manifest | None:
        """None if it is not in view, or if equally near ones differ."""
        found = self.named(kind, name, site, namespace)
        if len(found) <= 1:
            return found[0] if found else None
        # Neighbours keeps each list that it hands out, so its id is stable.
        if id(found) not in self._agreed:
            first = _without_metadata(found[0])
            others = (each for each in found if each.content.body is not found[0].content.body)
            is_agreed = all(_without_metadata(other) == first for other in others)
            self._agreed[id(found)] = found[0] if is_agreed else None
        return self._agreed[id(found)]


def _without_metadata(manifest: Manifest) -> object:
    return {key: value.plain() for key, value in manifest.body.items() if key != "metadata"}


def _names(manifest: Manifest) -> Iterable[str]:
    return manifest.names
