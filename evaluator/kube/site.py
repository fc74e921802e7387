"""Where something is deployed from, and which things end up in one cluster. docs/crds.md gives the rules."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Generic, Protocol, TypeVar

from ..files.paths import ancestors
from ..namedtuples import NamedTuple


class Site(NamedTuple):
    anchor: str
    """The file at which its deployment starts."""
    unit: str
    """The stream or kustomization that applies it, together with others."""
    tree: str = ""
    """The folder of the Flux cluster that it belongs to, if that is evident."""
    destination: str = ""
    """The cluster that its deployer names, such as an Application's destination or a Terraform workspace."""
    deployer: str = ""
    is_switched_off: bool = False
    """Whether it is only deployed if a default is replaced."""


class Located(Protocol):
    @property
    def site(self) -> Site: ...

    @property
    def files(self) -> frozenset[str]: ...


class Closeness(NamedTuple):
    """How much two sites have in common. Compared as a tuple; greater is closer."""

    same_unit: bool = False
    shared_roots: int = 0
    """2 for one anchor, and 1 for one Flux cluster."""
    same_folder: bool = False
    common_depth: int = 0


SAME_FOLDER = Closeness(same_folder=True)
_Ring = tuple[Closeness, tuple[str, ...]]
"""All the sites that have this closeness to one another for this reason."""
_T = TypeVar("_T", bound=Located)


@lru_cache(maxsize=65536)
def _rings(site: Site) -> list[_Ring]:
    """The closest first."""
    folders = list(ancestors(os.path.dirname(site.anchor)))
    rings: list[_Ring] = [(Closeness(same_unit=True), (site.unit,)), (Closeness(shared_roots=2), (site.anchor,))]
    # The folders within its Flux cluster come first, and then the folders whatever the cluster.
    for tree in (site.tree, "") if site.tree else ("",):
        roots = 1 if tree else 0
        rings.append((Closeness(shared_roots=roots, same_folder=True), (tree, folders[0])))
        for height, folder in enumerate(folders):
            rings.append((Closeness(shared_roots=roots, common_depth=len(folders) - height), (tree, folder)))
    return [*rings, (Closeness(), ())]


def closeness_of(one: Site, other: Site) -> Closeness:
    """Of two sites that are not known to be in different clusters."""
    others = _rings(other)
    return next(ring for ring in _rings(one) if ring in others)[0]


class Neighbours(Generic[_T]):
    """Finds which of some things are nearest to a site, in a time that does not grow with their number."""

    def __init__(self, things: Iterable[_T]) -> None:
        self.things = list(things)
        self._met: dict[tuple[_Ring, str, str], list[_T]] = {}
        self._free: dict[tuple[_Ring, str, str, object], list[_T]] = {}

    @cached_property
    def _members(self) -> dict[_Ring, dict[str, dict[str, list[int]]]]:
        """By ring, then by tree and by destination: the positions in `things`."""
        members: dict[_Ring, dict[str, dict[str, list[int]]]] = {}
        by_site: dict[Site, list[int]] = {}
        for position, thing in enumerate(self.things):
            by_site.setdefault(thing.site, []).append(position)
        for site, positions in by_site.items():
            for ring in _rings(site):
                by_destination = members.setdefault(ring, {}).setdefault(site.tree, {})
                by_destination.setdefault(site.destination, []).extend(positions)
        return members

    def _in_ring(self, ring: _Ring, site: Site) -> list[_T]:
        """Without those that are known to be in another cluster. Equal questions get the very same list."""
        key = (ring, site.tree, site.destination)
        if key not in self._met:
            trees = _agreeing(self._members[ring], site.tree)
            positions = (each for tree in trees for group in _agreeing(tree, site.destination) for each in group)
            self._met[key] = [self.things[position] for position in sorted(positions)]
        return self._met[key]

    def _around(self, site: Site) -> Iterator[tuple[_Ring, list[_T]]]:
        for ring in _rings(site) if self.things else ():
            if ring in self._members and (found := self._in_ring(ring, site)):
                yield ring, found

    def closeness(self, site: Site) -> Closeness | None:
        """That of the nearest; None if all are in other clusters."""
        return next((closeness for (closeness, _), _ in self._around(site)), None)

    def nearest(self, site: Site, rivals: Neighbours[Located] | None = None) -> list[_T]:
        """The closest, leaving out those that are closer still to one of the rivals."""
        if len(self.things) == 1 and not rivals:
            return self.things if _may_share_a_cluster(site, self.things[0].site) else []
        for ring, tied in self._around(site):
            if not rivals:
                return tied
            key = (ring, site.tree, site.destination, rivals)
            if key not in self._free:
                self._free[key] = [each for each in tied if (rivals.closeness(each.site) or ring[0]) <= ring[0]]
            if self._free[key]:
                return self._free[key]
        return []

    def has_beside(self, site: Site) -> bool:
        return (self.closeness(site) or Closeness()) >= SAME_FOLDER

    def beside(self, site: Site) -> list[_T]:
        """All that are at least as close as the same folder, the closest first."""
        close = (found for (closeness, _), found in self._around(site) if closeness >= SAME_FOLDER)
        return list({id(each): each for found in close for each in found}.values())

    def in_cluster(self, site: Site) -> list[_T]:
        """All that are not known to be in another cluster."""
        return self._in_ring(_rings(site)[-1], site) if self.things else []


def _may_share_a_cluster(one: Site, other: Site) -> bool:
    pairs = ((one.tree, other.tree), (one.destination, other.destination))
    return all(mine == theirs or not mine or not theirs for mine, theirs in pairs)


_V = TypeVar("_V")


def _agreeing(groups: dict[str, _V], wanted: str) -> list[_V]:
    """What is not known agrees with everything."""
    return [groups[key] for key in (wanted, "") if key in groups] if wanted else list(groups.values())
