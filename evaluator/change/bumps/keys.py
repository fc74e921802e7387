"""The keys in a release's values that the new version of its chart no longer takes."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...facts.fact import Fact, Subject
from ...knowledge.expression import values_path
from ...knowledge.releases import Retirement
from ...kube.release import Release
from ...syntax.document import Place, dotted
from ...tree.layers import merge
from ...tree.node import WRITTEN
from .bump import Bump
from .settings import SETTINGS


class _Key(NamedTuple):
    route: tuple[str, ...]
    place: Place
    retirement: Retirement
    lost: dict[str, Fact]
    """The facts that it set, as they are without it."""


def retired_keys(bump: Bump, subjects: list[Subject]) -> Iterator[Subject]:
    """One subject for the keys of a top-level block that share a fate. `subjects` are those of the scan."""
    reported = {each.facts["setting.key"].place for each in subjects if each.kind == "setting"}
    groups: dict[tuple[str, bool, bool], list[_Key]] = defaultdict(list)
    for key in _written(bump):
        if key.retirement.is_refused or not any(_is_within(key.place, each) for each in reported):
            groups[key.route[0], key.retirement.is_refused, bool(key.lost)].append(key)
    for keys in groups.values():
        lost = {name: fact for key in keys for name, fact in key.lost.items()}
        successors = (_values_key(fact, bump.new.bound.release) for fact in lost.values())
        facts = {
            "keys": Fact([dotted(key.route) for key in keys], keys[0].place, WRITTEN),
            "keys.refused": Fact(keys[0].retirement.is_refused),
            "keys.since": Fact(str(max(key.retirement.release for key in keys))),
            "keys.lost": Fact([SETTINGS[name] for name in lost] or None),
            "keys.successors": Fact(list(dict.fromkeys(filter(None, successors))) or None),
        }
        yield bump.subject("retired", facts, dotted(keys[0].route))


def _written(bump: Bump) -> Iterator[_Key]:
    release = bump.new.bound.release
    values = merge(release.layers)
    for path, retirement in bump.new.bound.chart.table.retired(bump.new.version, bump.old.version).items():
        route = values_path(path)
        node, places = values.get(*route), _places(release, route)
        is_set = node.present and node.raw is not None and (retirement.is_refused or node.plain() not in ({}, [], ""))
        if is_set and places:
            yield _Key(route, places[-1], retirement, _lost(bump, route))


def _places(release: Release, route: tuple[str, ...]) -> list[Place]:
    nodes = (layer.get(*route) for layer in release.layers)
    return [node.place for node in nodes if node.present and node.place]


def _lost(bump: Bump, route: tuple[str, ...]) -> dict[str, Fact]:
    """A key of a part that the chart has dropped, or one that was copied to its successor, loses nothing."""
    places, lost = _places(bump.old.bound.release, route), {}
    for old, new in bump.twins:
        for name in SETTINGS:
            was, now = old.subject.fact(name), new.subject.fact(name)
            was_set_here = was.origin == WRITTEN and any(_is_within(was.place, each) for each in places)
            if was_set_here and now.origin != WRITTEN and not now.unknown and now.value != was.value:
                lost[name] = now
    return lost


def _is_within(inner: Place | None, outer: Place | None) -> bool:
    if not inner or not outer:
        return False
    return inner.document is outer.document and inner.route[: len(outer.route)] == outer.route


def _values_key(fact: Fact, release: Release) -> str:
    if not fact.slot or fact.slot.name or not _is_within(fact.slot.place, release.home):
        return ""
    return dotted(fact.slot.place.route[len(release.home.route) :])
