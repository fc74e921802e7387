"""Each product's CRDs by its release: its fingerprint table, or else the same table made from its charts."""

from functools import cache
from itertools import groupby

from ...charts.values import Values
from ...knowledge.fingerprints import Shape, Table
from ...knowledge.layout import Layout, Template
from ...knowledge.profile import Chart, Component, Profile
from ...knowledge.versions import Version, parse_version
from ...kube.images import tag_in
from ...namedtuples import NamedTuple
from ...tree.node import CHART, Node


class _Edition(NamedTuple):
    """A release of a chart, and the release of the product that it runs."""

    runs: Version
    chart: Chart
    version: Version


def table_of(profile: Profile) -> Table:
    return profile.table if profile.table.releases else _from_charts(profile)


@cache
def _from_charts(profile: Profile) -> Table:
    shapes: dict[str, list[Shape]] = {}
    for _, editions in groupby(_editions(profile), key=lambda each: (each.chart, each.chart.table.crds(each.version))):
        first, *others = editions
        runs = [each.runs for each in (first, *others)]
        for name, crd in first.chart.table.crds(first.version).items():
            if not crd.bundled_from:
                shapes.setdefault(name, []).append(Shape(min(runs), max(runs), crd))
    return Table(sorted({each.runs for each in _editions(profile)}), shapes)


@cache
def _editions(profile: Profile) -> list[_Edition]:
    known = ((chart, each) for chart in profile.charts for each in chart.table.versions if chart.table.crds(each))
    return [_Edition(runs, chart, version) for chart, version in known if (runs := _run_by(chart, version))]


def _run_by(chart: Chart, version: Version) -> Version | None:
    """The image's tag, since a chart's appVersion may be that of another program. None for a chart of CRDs alone."""
    layout = chart.at(version)
    if not (chief := _chief(chart, layout)):
        return None
    template, component = chief
    tag = Values(Node(layout.defaults, None, CHART), layout.defaults).read(template.tag)
    return parse_version(tag_in(tag.text)) if tag.truthy and not component.version_is_label else chart.installs(version)


def _chief(chart: Chart, layout: Layout) -> tuple[Template, Component] | None:
    for template in chart.in_order(layout.templates):
        component = chart.component_of(template)
        if component and component.profile is chart.profile and component.at(None).role == "controller":
            return template, component
    return None


def is_dated_by_the_table(component: Component) -> bool:
    """A chart may also run programs that have version numbers of their own."""
    chiefs = (_chief(chart, chart.at(None)) for chart in component.profile.charts)
    return any(chief and set(chief[1].images) & set(component.images) for chief in chiefs)


def watched(profile: Profile, running: Version) -> dict[str, str]:
    """The stored API version of each CRD that the chart of this release ships, and lets its controller watch."""
    edition = next((each for each in _editions(profile) if each.runs == running), None)
    if not edition:
        return {}
    table, version = edition.chart.table, edition.version
    own = {name: crd for name, crd in table.crds(version).items() if not crd.bundled_from}
    return {name: crd.storage for name, crd in own.items() if table.watches(version, name)}
