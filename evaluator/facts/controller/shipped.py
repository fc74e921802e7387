"""What a controller's publisher ships, beside what it runs with here. Only worked out for a setting that fails."""

from collections.abc import Iterator
from functools import lru_cache

from ...charts.identify import Bound, assumed, bind
from ...charts.predict import workloads
from ...charts.rendered import bound_for
from ...charts.running import Running
from ...knowledge.profile import Chart, Component
from ...knowledge.versions import Version
from ...kube.index import Index
from ...kube.manifest import CRD, Content, Manifest
from ...kube.release import Release
from ...kube.site import Site
from ...sources.operated import OPERATOR
from ...syntax.document import Source, nowhere
from ...syntax.file import load
from ...tree.node import BASE, BINARY, CHART, KUBERNETES, WRITTEN, Node, rewritten
from ..fact import NOT_APPLICABLE, Evidence, Fact, Facts, Raise
from .build import Controller, facts_of, family_of
from .container import Container
from .surroundings import Surroundings

_LINES_OF_A_BUNDLE = 500
_TRACED = ("resources", "livenessProbe", "readinessProbe", "startupProbe")
_UNKNOWN = Fact(unknown="upstream's default is not known")
_NO_RELEASE = Release("", Node(), (), nowhere(), nowhere(), Site("", ""), frozenset())
_NOTHING_AROUND = Surroundings(Index(()))


def evidence_on(controller: Controller, name: str) -> Evidence:
    fact, component = controller.subject.fact(name), controller.component
    known = component.reports if component else []
    reports = [each for each in known if each.setting == name and each.holds_at(controller.running.version)]
    bound = _chart_of(controller)
    if bound and _is_own(bound, controller):
        return Evidence(reports=reports)
    in_chart = _default_in(bound.chart, bound.versions[-1], component, name) if bound else _UNKNOWN
    shipped = _shipped(controller, name, in_chart)
    if shipped is not None and (fact.origin in (CHART, BASE) or (shipped.unknown and _is_unwritten(name, fact))):
        shipped = fact
    default = shipped.value if shipped and not shipped.unknown else None
    # A chart speaks for a manifest only where the two agree.
    is_charts = bound and default is not None and (bound is controller.bound or default == in_chart.value)
    raised = _raise_after(bound.chart, bound.versions[-1], component, name) if bound and is_charts else None
    return Evidence(default, raised, reports)


def _shipped(controller: Controller, name: str, in_chart: Fact) -> Fact | None:
    """None for the user's own workload."""
    manifest = controller.container.manifest
    source = manifest.place.document.source
    if controller.bound:
        return in_chart
    if manifest.part_of or manifest.site.deployer == OPERATOR:
        # What the user's own resource or patch adds to such a workload says nothing about upstream.
        before = _before_patches(controller, name)
        return before if before.origin in (CHART, BASE) or _is_unwritten(name, before) else _UNKNOWN
    is_rendered = bool(manifest.release or controller.rendered_by)
    if not controller.release and not is_rendered and not controller.is_copy and _is_a_bundle(source):
        return _before_patches(controller, name)
    if source.is_vendored and manifest.release and in_chart.unknown and not name.startswith("election."):
        return _without_values(controller, manifest.release, name)
    if not controller.component:
        return _UNKNOWN if source.is_vendored else None
    if in_chart.unknown and name.startswith("election."):
        return _fact_of(controller, manifest, Node({}), name)
    return in_chart if not in_chart.unknown or is_rendered else None


def _is_unwritten(name: str, fact: Fact) -> bool:
    """A budget that follows from several settings has a place only if one of those is written."""
    return fact.origin == KUBERNETES or (fact.origin == BINARY and (name.startswith("election.") or not fact.place))


def _is_own(bound: Bound, controller: Controller) -> bool:
    """The user has learned the chart, and its source is in the repository."""
    manifest = controller.container.manifest
    release = controller.declared_release
    is_here = bool(release and release.on_disk and not release.download) and not manifest.place.origin.is_vendored
    return is_here and bound.chart.is_learned and not bound.chart.publishers


@lru_cache(maxsize=64)
def _is_a_bundle(source: Source) -> bool:
    """A product's release comes as one long file with its CRDs, which nobody writes by hand."""
    is_long = not source.piped and not source.host and source.text.count("\n") >= _LINES_OF_A_BUNDLE
    return is_long and f"\nkind: {CRD[1]}" in source.text


def _before_patches(controller: Controller, name: str) -> Fact:
    container = controller.container
    manifest = container.manifest._replace(content=Content(container.manifest.content.first))
    node = next((each for each in manifest.containers if each.child("name").text == container.name), None)
    return _fact_of(controller, manifest, node, name) if node else _UNKNOWN


def _without_values(controller: Controller, release: Release, name: str) -> Fact:
    """Of a third party's chart that --render has rendered: each traced value gives way to the chart's own."""
    defaults = _parsed(release.on_disk.values if release.on_disk else "")

    def untouched(node: Node) -> Node:
        for home in filter(None, (layer.place for layer in release.layers)):
            depth = len(home.route)
            if node.place and node.place.document is home.document and node.place.route[:depth] == home.route:
                return defaults.get(*node.place.route[depth:]) if node.origin == WRITTEN else node
        return node

    container = controller.container
    node = container.node
    for key in _TRACED:
        node = node.with_child(key, rewritten(node.child(key), lambda data: True, untouched))
    return _fact_of(controller, container.manifest, node, name)


@lru_cache(maxsize=16)
def _parsed(values: str) -> Node:
    documents = load("values.yaml", values.encode()).documents
    return Node(documents[0].data, None, CHART) if documents else Node()


def _fact_of(controller: Controller, manifest: Manifest, node: Node, name: str) -> Fact:
    container = Container(manifest, node, _NOTHING_AROUND)
    return facts_of(family_of(name), container, controller.component, controller.running).get(name, _UNKNOWN)


def _chart_of(controller: Controller) -> Bound | None:
    """The chart that it comes from, or else the product's own chart for its version."""
    component, running = controller.component, controller.running
    if controller.bound or not component:
        return controller.bound
    release = controller.rendered_by or controller.container.manifest.release
    if release and release.chart and (bound := bound_for(release, component, running)):
        return bound
    for chart in component.profile.charts:
        if any(chart.component_of(each) is component for each in chart.at(None).templates):
            is_dated = running.version and not running.doubt and not component.has_own_versions
            fitting = chart.fitting(running.version) if running.version and is_dated else chart.newest
            return bind(_NO_RELEASE._replace(version=Node(str(fitting))), chart)
    return None


@lru_cache(maxsize=4096)
def _default_in(chart: Chart, version: Version, component: Component | None, name: str) -> Fact:
    """What is switched off by default has the value that it gets when it is switched on."""
    facts = [NOT_APPLICABLE]
    for always in (False, True):
        facts = [
            each.get(name, NOT_APPLICABLE) for each in _facts_in(chart, version, component, always, family_of(name))
        ]
        if known := [each for each in facts if each.value is not None and not each.unknown]:
            return min(known, key=lambda each: each.value)
    return facts[0] if facts else _UNKNOWN


@lru_cache(maxsize=1024)
def _facts_in(chart: Chart, version: Version, component: Component | None, always: bool, family: str) -> list[Facts]:
    release = _NO_RELEASE._replace(chart=chart.name)
    containers = _containers_in(chart, version, component, always)
    return [facts_of(family, container, component, running, release) for container, running in containers]


@lru_cache(maxsize=1024)
def _containers_in(
    chart: Chart, version: Version, component: Component | None, always: bool
) -> list[tuple[Container, Running]]:
    release = _NO_RELEASE._replace(chart=chart.name)
    found = workloads(assumed(release, chart, version)._replace(doubt=""), version, always, only=component)
    return [(Container(each.manifest, each.container, _NOTHING_AROUND), each.running) for each in found]


@lru_cache(maxsize=1024)
def _raise_after(chart: Chart, version: Version, component: Component | None, name: str) -> Raise | None:
    """Only a default that the newest release still has counts."""
    if version >= chart.newest:
        return None
    now, newest = (_default_in(chart, each, component, name) for each in (version, chart.newest))
    if now.value is None or newest.value is None or newest.value <= now.value:
        return None
    first = chart.newest
    for each in _turning_points(chart, version):
        if _default_in(chart, each, component, name).value != newest.value:
            break
        first = each
    return Raise(newest.value, chart.name, str(first))


def _turning_points(chart: Chart, after: Version) -> Iterator[Version]:
    """The releases at which a default may have changed, from the newest down."""
    points = {*chart.history.turning_points, *(first for first, _ in chart.steps)}
    if not chart.steps:
        points.update(*(each.history.turning_points for each in chart.profile.components.values()))
    points = points & set(chart.releases) if chart.releases else points
    return (each for each in sorted(points, reverse=True) if after < each <= chart.newest)
