"""Tells which controller or release of the old revision each one of today's is."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import TypeVar

from ..config import Config
from ..coverage import clusters_of
from ..facts.controller.build import Controller
from ..namedtuples import NamedTuple
from ..scan import Seen
from .records import ControllerPair, Pairs, ReleasePair, ReleaseState

_T = TypeVar("_T")


class _Traits(NamedTuple):
    """Any one of these may change while the thing stays the same thing."""

    product: str
    """The profile's component, or else the image or the chart."""
    clusters: tuple[str, ...]
    name: tuple[str, ...]
    namespace: str
    settings: object
    paths: tuple[str, str]
    """They only settle ties, as among overlays that name no cluster."""


_LIKENESSES = (
    ("product", "clusters", "name", "namespace", "paths", "settings"),
    ("product", "clusters", "name", "namespace", "paths"),
    ("product", "clusters", "name", "namespace", "settings"),
    ("product", "clusters", "name", "paths"),
    ("product", "clusters", "paths", "settings"),
    ("product", "clusters", "paths"),
    ("clusters", "name", "namespace", "paths"),
    ("product", "clusters", "settings"),
    ("product", "name", "settings"),
    ("product", "settings"),
    ("product", "clusters", "name", "namespace"),
    ("product", "clusters", "name"),
    ("clusters", "name", "namespace"),
    ("product", "clusters"),
    ("product", "name"),
    ("product",),
)
"""What two must have in common to be paired, the surest first."""
_SETTINGS = ("requests.", "limits.", "liveness.", "readiness.", "startup.", "election.", "replicas")


def match(before: Seen, after: Seen, config: Config) -> Pairs:
    controllers = _paired(before.controllers, after.controllers, lambda each: _of_controller(each, config))
    releases = _paired(_states(before), _states(after), lambda each: _of_release(each, config))
    return Pairs([ControllerPair(*each) for each in controllers], [ReleasePair(*each) for each in releases])


def _paired(
    before: list[_T], after: list[_T], traits_of: Callable[[_T], _Traits]
) -> Iterator[tuple[_T | None, _T | None, tuple[str, ...]]]:
    """In today's order, and then those that are gone."""
    old, new = dict(enumerate(map(traits_of, before))), list(map(traits_of, after))
    partners: dict[int, int] = {}
    for likeness in _LIKENESSES:
        waiting: dict[object, deque[int]] = defaultdict(deque)
        for index, traits in old.items():
            waiting[tuple(getattr(traits, name) for name in likeness)].append(index)
        for index, traits in enumerate(new if old else ()):
            if index not in partners and (alike := waiting.get(tuple(getattr(traits, name) for name in likeness))):
                partners[index] = alike.popleft()
                del old[partners[index]]
    for index, traits in enumerate(new):
        yield before[partners[index]] if index in partners else None, after[index], traits.clusters
    yield from ((before[index], None, traits.clusters) for index, traits in old.items())


def product_of(controller: Controller) -> str:
    if component := controller.component:
        return f"{component.profile.name}/{component.name}"
    return controller.container.repository.rpartition("/")[2] or controller.subject.facts["name"].value


def _of_controller(controller: Controller, config: Config) -> _Traits:
    manifest, release = controller.container.manifest, controller.declared_release
    facts = controller.subject.facts
    return _Traits(
        product=product_of(controller),
        clusters=tuple(clusters_of(manifest.site, manifest.files, config)),
        name=(release.name if release else "", manifest.name, controller.container.name, facts["name"].value),
        namespace=manifest.namespace,
        settings=repr([(name, fact.value) for name, fact in facts.items() if name.startswith(_SETTINGS)]),
        paths=(manifest.site.anchor, controller.subject.place.path),
    )


def _states(seen: Seen) -> list[ReleaseState]:
    """An expander may put a copy in a release's place, so they are told by where they are declared."""
    expansions = {(each.release.place, each.release.site, each.release.subchart): each for each in seen.expansions}
    controllers = defaultdict(list)
    for controller in seen.controllers:
        if release := controller.declared_release:
            controllers[release.place, release.site, release.subchart].append(controller)
    keyed = ((each, (each.place, each.site, each.subchart)) for each in seen.releases)
    return [ReleaseState(release, expansions.get(key), controllers.get(key, [])) for release, key in keyed]


def _of_release(state: ReleaseState, config: Config) -> _Traits:
    release = state.release
    return _Traits(
        product=release.chart,
        clusters=tuple(clusters_of(release.site, release.files, config)),
        name=(release.name or release.chart, *release.subchart),
        namespace=release.namespace,
        settings=release.version.text,
        paths=(release.site.anchor, release.place.path),
    )
