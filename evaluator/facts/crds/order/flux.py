"""What Flux waits for on a new cluster.

A Kustomization applies its CRDs first, and then nothing unless every other object passes a dry run (ApplyAllStaged in
ssa/manager_apply.go of fluxcd/pkg). One that depends on another applies nothing until that is ready.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cached_property, lru_cache

from ....kube.manifest import Manifest
from ....kube.site import Neighbours
from ....namedtuples import NamedTuple
from ....sources.collect import Found
from ....sources.flux.helmrelease import KIND as HELM_RELEASE
from ....sources.flux.kustomization import KIND as KUSTOMIZATION
from ....sources.flux.references import FLUX
from ....tree.node import Node
from .records import DEPENDENCY, DRY_RUN, RACE, Obstacle, Provider, lineage, owner_of

_WAITING = (KUSTOMIZATION, HELM_RELEASE)
_LEFT_ALONE = {"reconcile": "disabled", "ssa": "ignore"}
# The states that an object passes through.
_STARTED, _APPLIED, _READY = range(3)
_State = tuple[int, int]
"""An object's id(), and one of those."""
_Need = tuple[Manifest | None, int, Node | None]
"""An object that is waited for (None if not in view), the state that it must reach, and the dependsOn."""


class _Way(NamedTuple):
    """Why something is waited for."""

    target: Manifest
    link: Node | None = None
    """The last entry of a dependsOn on the way."""
    before: _Way | None = None
    """None at the start."""

    @property
    def files(self) -> frozenset[str]:
        way, files = self, set()
        while way.before:
            files.add(way.target.place.path)
            way = way.before
        return frozenset(files)


class _Waits(NamedTuple):
    states: dict[_State, _Way]
    is_complete: bool
    """Whether every dependency was in view."""


class _Pair(NamedTuple):
    """A resource and its CRD, as Flux meets them."""

    unit: Manifest
    """The Kustomization that applies the resource."""
    bringer: Manifest
    """What Flux has to start on for the CRD to come."""
    home: Manifest
    """The Kustomization that has that."""


class Flux:
    def __init__(self, found: Found) -> None:
        self._found = found
        self._waits: dict[int, _Waits] = {}
        self._waits_with_undeclared: dict[int, _Waits] = {}
        self._pairs: dict[tuple[int, int], tuple[Provider, _Pair | None]] = {}
        self._known_needs: dict[_State, list[_Need]] = {}
        self._namesakes: dict[tuple[str, str, str], Neighbours[Manifest]] = {}
        self._undeclared: dict[int, dict[int, Manifest]] = defaultdict(dict)
        """By Kustomization, the bringers that it cannot do without, and that no dependency relates it to."""

    def is_undeclared(self, resource: Manifest, provider: Provider) -> bool:
        """Whether neither is made to wait for the other."""
        pair = self._pair(resource, provider)
        return bool(pair and not self._blockage(pair) and not self._is_ordered(pair))

    def comes_first(self, resource: Manifest, provider: Provider) -> bool:
        """Whether the resource waits for another Kustomization, which has the provider."""
        pair = self._pair(resource, provider)
        return bool(pair and not self._blockage(pair) and self._is_ordered(pair))

    def add_need(self, resource: Manifest, provider: Provider) -> None:
        """Says that nothing else brings the CRD of such a resource."""
        if pair := self._pair(resource, provider):
            self._undeclared[id(pair.unit)][id(pair.bringer)] = pair.bringer
            self._waits_with_undeclared.clear()

    def obstacle(self, resource: Manifest, provider: Provider) -> Obstacle | None:
        if not (pair := self._pair(resource, provider)):
            return None
        unit, home, way = pair.unit, pair.home, self._blockage(pair)
        if not way and self._is_ordered(pair):
            return None
        name = f"the Kustomization {unit.name}"
        if home is unit:
            return Obstacle(DRY_RUN, FLUX, name, home.name)
        if way := way or self._blockage(pair, with_undeclared=True):
            return Obstacle(DEPENDENCY, FLUX, name, home.name, way.link.place if way.link else None, way.files)
        own = self._waits_of(unit)
        is_same_cluster = unit.site.anchor == home.site.anchor or (unit.site.tree and unit.site.tree == home.site.tree)
        if not own.is_complete or not is_same_cluster or unit.node.get("spec", "retryInterval").present:
            return None
        files = frozenset(each.target.place.path for each in own.states.values())
        return Obstacle(RACE, FLUX, name, home.name, files=files)

    def _pair(self, resource: Manifest, provider: Provider) -> _Pair | None:
        key = (id(resource), id(provider))
        if key not in self._pairs:
            # The provider is kept, so that its id stays its own.
            self._pairs[key] = (provider, _pair(resource, provider))
        return self._pairs[key][1]

    def _blockage(self, pair: _Pair, with_undeclared: bool = False) -> _Way | None:
        """Why the CRD waits for the resource, if it does."""
        return self._waits_of(pair.bringer, with_undeclared).states.get((id(pair.unit), _APPLIED))

    def _is_ordered(self, pair: _Pair) -> bool:
        return (id(pair.home), _APPLIED) in self._waits_of(pair.unit).states

    def _waits_of(self, start: Manifest, with_undeclared: bool = False) -> _Waits:
        """All that must have happened before Flux acts on the object."""
        known = self._waits_with_undeclared if with_undeclared else self._waits
        if id(start) in known:
            return known[id(start)]
        states: dict[_State, _Way] = {}
        pending, is_complete = deque([(_STARTED, _Way(start))]), True
        while pending:
            reached, way = pending.popleft()
            current = way.target
            if (needs := self._known_needs.get((id(current), reached))) is None:
                needs = self._known_needs[id(current), reached] = list(self._needs(current, reached))
            if with_undeclared and reached == _APPLIED:
                needs = needs + [(each, _STARTED, None) for each in self._undeclared.get(id(current), {}).values()]
            for other, needed, link in needs:
                if not other:
                    is_complete = False
                elif (state := (id(other), needed)) not in states:
                    states[state] = _Way(other, link or way.link, way)
                    pending.append((needed, states[state]))
        known[id(start)] = _Waits(states, is_complete)
        return known[id(start)]

    def _needs(self, current: Manifest, state: int) -> Iterator[_Need]:
        if state != _STARTED:
            yield current, state - 1, None
        if state == _STARTED and (owner := owner_of(current)):
            yield owner, _APPLIED, None
        if (current.group, current.kind) not in _WAITING:
            return
        spec = current.node.child("spec")
        if state == _STARTED:
            for entry in spec.child("dependsOn").elements():
                # An expression takes the place of the check for readiness.
                other = None if entry.child("readyExpr").present else self._named(current.kind, entry, current)
                yield other, _READY, entry
        elif state == _READY and spec.child("wait").raw is True:
            yield from ((child, _READY, None) for child in self._children.get(id(current), ()))
        elif state == _READY:
            for entry in spec.child("healthChecks").elements():
                if other := self._named(entry.child("kind").text, entry, current):
                    yield other, _READY, None

    def _named(self, kind: str, reference: Node, referrer: Manifest) -> Manifest | None:
        namespace = reference.child("namespace").text or referrer.namespace
        key = (kind, reference.child("name").text, namespace)
        if key not in self._namesakes:
            namesakes = self._by_name.get(key[:2], ())
            self._namesakes[key] = Neighbours(
                each for each in namesakes if not namespace or each.namespace in ("", namespace)
            )
        nearest = self._namesakes[key].nearest(referrer.site)
        return nearest[0] if len(nearest) == 1 else None

    @cached_property
    def _units(self) -> list[Manifest]:
        """As the objects that they apply know them, which is before variables are filled in."""
        appliers = {id(each.applier): each.applier for each in self._found.manifests if each.applier}
        declarers = {id(each.declared_by): each.declared_by for each in self._found.releases if each.declared_by}
        return [each for each in (appliers | declarers).values() if (each.group, each.kind) in _WAITING]

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[Manifest]]:
        by_name = defaultdict(list)
        for each in self._units:
            by_name[each.kind, each.name].append(each)
        return by_name

    @cached_property
    def _children(self) -> dict[int, list[Manifest]]:
        children = defaultdict(list)
        for each in self._units:
            children[id(each.applier)].append(each)
        return children


def _pair(resource: Manifest, provider: Provider) -> _Pair | None:
    unit, bringer = resource.applier, provider.carrier
    if not unit or not bringer or not unit.is_a(*KUSTOMIZATION):
        return None
    home = next((each for each in lineage(bringer) if each.is_a(*KUSTOMIZATION)), None)
    # A CRD that is written out is applied first, whatever becomes of the rest.
    if home and provider.written and provider.written.applier is home:
        bringer = home
    return _Pair(unit, bringer, home) if home and bringer is not unit and not _is_left_alone(resource.node) else None


@lru_cache(maxsize=1024)
def _is_left_alone(resource: Node) -> bool:
    for section in ("annotations", "labels"):
        marks = resource.glance("metadata", section)
        for name, off in _LEFT_ALONE.items() if isinstance(marks, dict) else ():
            if str(marks.get(f"{KUSTOMIZATION[0]}/{name}")).lower() == off:
                return True
    return False
