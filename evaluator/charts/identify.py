"""Which chart, at which version, a release means."""

from __future__ import annotations

from typing import NamedTuple

from ..knowledge.conventions import conventions
from ..knowledge.profile import Catalogue, Chart, Component, Spec, at_version, turning_points
from ..knowledge.versions import Version, parse_range, parse_version
from ..kube.release import Release
from ..tree.node import WRITTEN
from .predict import Values


class Bound(NamedTuple):
    """A release with the chart versions that it may mean."""

    release: Release
    chart: Chart
    versions: list[Version]
    """One, or those of a range at which the facts differ. The newest is last."""
    doubt: str = ""
    is_assumed: bool = False

    @property
    def spec(self) -> Spec:
        return at_version(self.chart.spec, self.versions[-1])

    @property
    def values(self) -> Values:
        return Values(self.release, self.spec)

    @property
    def app_version(self) -> Version | None:
        """What the chart installs by default; None unless that is certain."""
        return None if self.doubt else self.chart.installs(self.versions[-1])


def bind(release: Release, catalogue: Catalogue) -> Bound | None:
    """None if no profile covers this chart at this version."""
    chart = catalogue.chart(release.chart)
    if not chart or any(name in release.repository.lower() for name in conventions()["repackagers"]):
        return None
    text = release.version.text.rpartition("/")[2].partition("@")[0]
    if exact := parse_version(text) or parse_version(text.removeprefix(f"{release.chart}-")):
        return Bound(release, chart, [exact]) if exact >= chart.oldest else None
    wanted = parse_range("*" if release.version.unknown else text)
    if not wanted:
        version = _fitting_the_tag(release, chart)
        return Bound(release, chart, [version], "the chart's version is assumed", is_assumed=True)
    points = {chart.oldest, chart.newest, *wanted.edges(), *turning_points(chart.spec), *(v for v, _ in chart.steps)}
    if not chart.steps:
        points.update(point for component in chart.profile.components for point in turning_points(component.spec))
    admitted = sorted(point for point in points if wanted.admits(point) and point >= chart.oldest)
    distinct = {_facts_key(chart, version): version for version in admitted}
    doubt = f"the chart's version is not known: {release.version.unknown or f'{text} is a range'}"
    return Bound(release, chart, sorted(distinct.values()), doubt) if admitted else None


def _facts_key(chart: Chart, version: Version) -> tuple[int, ...]:
    app = chart.installs(version)
    passed = [sum(bool(app and point <= app) for point in turning_points(c.spec)) for c in chart.profile.components]
    return (sum(point <= version for point in turning_points(chart.spec)), *passed)


def _fitting_the_tag(release: Release, chart: Chart) -> Version:
    values = Values(release, chart.spec)
    for key, workload in chart.spec.get("workloads", {}).items():
        component = Component(chart.profile, workload.get("component", key))
        tag = values.read(workload.get("tag"))
        if tag.origin == WRITTEN and (app := parse_version(tag.text)) and "versionFrom" not in component.spec:
            return chart.fitting(app)
    return chart.newest
