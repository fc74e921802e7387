"""The keys in a release's values that its version of the chart refuses, or no longer reads."""

from collections import defaultdict
from collections.abc import Iterator

from ...charts.identify import Bound, exact_version
from ...charts.predict import predict
from ...errors import suggest
from ...knowledge.closed import refusals
from ...knowledge.expression import values_path
from ...knowledge.versions import Version
from ...kube.release import Release
from ...namedtuples import NamedTuple
from ...syntax.document import Place, Route, dotted
from ...tree.layers import merge
from ...tree.node import WRITTEN
from ..controller.build import Controller
from ..controller.predicted import Predictor
from ..fact import Fact, Subject
from .settings import SETTINGS


class _Key(NamedTuple):
    route: Route
    is_refused: bool
    since: Version | None
    """None if no known release took it."""
    hint: str = ""


def retired_keys(bound: Bound, owner: Subject, ignored: list[Subject], predictor: Predictor) -> Iterator[Subject]:
    """One subject for the keys of a top-level block that share a fate. `ignored` are the settings that are reported."""
    release, version = bound.release, exact_version(bound.release)
    # A copy on disk may have been edited.
    if not version or bound.is_assumed or release.on_disk or not any(layer.truthy for layer in release.layers):
        return
    reported = [each.facts["setting.key"].place for each in ignored]
    losses = _Losses(bound, predictor)
    # By block, by whether the schema refuses them, and by whether a controller loses a setting.
    groups: dict[tuple[object, bool, bool], list[_Key]] = defaultdict(list)
    for key in _written(bound, version):
        places = _places(release, key.route)
        if places and (key.is_refused or not any(_is_within(places[-1], each) for each in reported)):
            groups[key.route[0], key.is_refused, bool(losses.of(key))].append(key)
    for (block, is_refused, _), keys in groups.items():
        lost = {name: fact for key in keys for name, fact in losses.of(key).items()}
        successors = (_values_key(fact, release) for fact in lost.values())
        since = max((key.since for key in keys if key.since), default=None)
        facts = {
            "name": Fact(bound.chart.profile.title),
            "product": Fact(bound.chart.profile.name),
            "chart": Fact(release.chart),
            "deployer": Fact(release.deployer),
            "version": Fact(str(version), release.version.place, release.version.origin),
            "keys": Fact([dotted(key.route) for key in keys], _places(release, keys[0].route)[-1], WRITTEN),
            "keys.block": Fact(str(block)),
            "keys.refused": Fact(is_refused),
            "keys.since": Fact(since and str(since)),
            "keys.lost": Fact([SETTINGS[name] for name in lost] or None),
            "keys.successors": Fact(list(dict.fromkeys(filter(None, successors))) or None),
            "keys.hint": Fact(keys[0].hint if len(keys) == 1 and keys[0].hint else None),
        }
        yield Subject(
            kind="retired",
            facts=facts,
            heading=owner.heading,
            identity=f"release {release.name} {dotted(keys[0].route)}",
            place=release.place,
            files=release.files,
            names=(*owner.names, release.chart, release.name),
            annotations=release.annotations,
            is_switched_off=release.site.is_switched_off,
        )


def _written(bound: Bound, version: Version) -> Iterator[_Key]:
    release, table = bound.release, bound.chart.table
    # A version between two known ones is often a fork's.
    if version not in table.versions:
        return
    # A layer that cannot be seen would hardly take a key away.
    values = merge([layer for layer in release.layers if layer.is_map])
    retired = {values_path(path): each for path, each in table.retired(version).items()}
    refused = list(refusals(values, table.closed(version))) if release.checks_schema else []
    for route, allowed in refused:
        since = max((each.release for path, each in retired.items() if path[: len(route)] == route), default=None)
        yield _Key(route, True, since, "" if since else suggest(str(route[-1]), allowed, likeness=0.75).strip())
    for path, retirement in retired.items():
        node = values.get(*path)
        if not node.present or any(path[: len(each.route)] == each.route for each in refused):
            continue
        if retirement.is_refused and release.checks_schema:
            yield _Key(path, True, retirement.release)
        elif not retirement.is_refused and node.plain() not in ({}, [], ""):
            yield _Key(path, False, retirement.release)


def _places(release: Release, route: Route) -> list[Place]:
    nodes = (layer.get(*route) for layer in release.layers)
    return [node.place for node in nodes if node.present and node.place]


class _Losses:
    """Compares the release's controllers with what its values gave in the last version that read a key."""

    def __init__(self, bound: Bound, predictor: Predictor) -> None:
        self._bound = bound
        self._predictor = predictor
        self._controllers: dict[Version, list[Controller]] = {}

    def of(self, key: _Key) -> dict[str, Fact]:
        """A key of a part that the chart has dropped, or one that was copied to its successor, loses nothing."""
        chart = self._bound.chart
        last = max((each for each in chart.table.versions if key.since and each < key.since), default=None)
        if not last or last < chart.oldest:
            return {}
        places, lost = _places(self._bound.release, key.route), {}
        for old, new in _twins(self._at(last), self._at(self._bound.versions[-1])):
            for name in SETTINGS:
                was, now = old.subject.fact(name), new.subject.fact(name)
                was_set_here = was.origin == WRITTEN and any(_is_within(was.place, each) for each in places)
                if was_set_here and now.origin != WRITTEN and not now.unknown and now.value != was.value:
                    lost[name] = now
        return lost

    def _at(self, version: Version) -> list[Controller]:
        if version not in self._controllers:
            self._controllers[version] = self._predictor.controllers(predict(self._bound._replace(versions=[version])))
        return self._controllers[version]


def _twins(old: list[Controller], new: list[Controller]) -> list[tuple[Controller, Controller]]:
    """A chart's only controller is still that, whatever a new version calls it."""
    twins = [(was, now) for was in old for now in new if was.component is now.component]
    before, after = ([each for each in side if each.subject.fact("role").value == "controller"] for side in (old, new))
    return [*twins, (before[0], after[0])] if len(before) == len(after) == 1 else twins


def _is_within(inner: Place | None, outer: Place | None) -> bool:
    if not inner or not outer:
        return False
    return inner.document is outer.document and inner.route[: len(outer.route)] == outer.route


def _values_key(fact: Fact, release: Release) -> str:
    if not fact.slot or fact.slot.name or not _is_within(fact.slot.place, release.home):
        return ""
    return dotted(fact.slot.place.route[len(release.home.route) :])
