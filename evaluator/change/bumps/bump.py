"""A release whose chart is at another version than in the old revision."""

from __future__ import annotations

from ...charts.identify import Bound, exact_version
from ...facts.controller.build import Controller
from ...facts.fact import Fact, Facts, Subject
from ...knowledge.releases import Crds
from ...knowledge.versions import Version
from ...namedtuples import NamedTuple
from ..records import ReleasePair, ReleaseState


class Pinned(NamedTuple):
    """A known chart at one exact version."""

    bound: Bound
    version: Version
    controllers: list[Controller]

    @property
    def crds(self) -> Crds:
        return self.bound.chart.crds_at(self.version)


class Bump(NamedTuple):
    old: Pinned
    new: Pinned
    twins: list[tuple[Controller, Controller]]
    """Its controllers that both revisions have, the old one first."""

    @property
    def is_downgrade(self) -> bool:
        return self.new.version < self.old.version

    def subject(self, kind: str, facts: Facts) -> Subject:
        release, profile = self.new.bound.release, self.new.bound.chart.profile
        own = {
            "name": Fact(profile.title),
            "product": Fact(profile.name),
            "chart": Fact(release.chart),
            "deployer": Fact(release.deployer),
            "version": Fact(str(self.new.version), release.version.place, release.version.origin),
            "previous": Fact(str(self.old.version)),
        }
        chief = self.new.controllers[0].subject if self.new.controllers else None
        return Subject(
            kind=kind,
            facts=own | facts,
            heading=chief.heading if chief else f"The chart {release.chart}",
            # With the versions, so that accepting one bump does not accept the next.
            identity=f"release {release.name} {self.old.version} to {self.new.version}",
            place=release.place,
            files=release.files | {fact.place.path for fact in facts.values() if fact.place and fact.place.path},
            names=(*(chief.names if chief else ()), release.chart, release.name, profile.name),
            annotations=release.annotations,
            is_switched_off=release.site.is_switched_off,
        )


def versions_of(pair: ReleasePair) -> tuple[Version, Version] | None:
    """The old and the new one, if the pair is of one chart and pins two that differ."""
    if not pair.before or not pair.after or pair.before.release.chart != pair.after.release.chart:
        return None
    old, new = exact_version(pair.before.release), exact_version(pair.after.release)
    return (old, new) if old and new and old != new else None


def pinned(state: ReleaseState | None) -> Pinned | None:
    bound = state.expansion.bound if state and state.expansion else None
    version = exact_version(bound.release) if bound else None
    return Pinned(bound, version, state.controllers) if state and bound and version else None
