"""Ties a controller in Helm's output back to its chart, so that a finding can name the values key that cures it."""

import re

from ..facts.controller.build import Controller
from ..facts.controller.predicted import Renderer
from ..facts.fact import ABSENT, Fact, Facts
from ..knowledge.profile import Catalogue, Chart
from ..knowledge.versions import parse_version
from ..kube.manifest import Manifest
from ..kube.release import Release, files_of
from ..patterns import regex
from ..sources.localchart import nested
from ..syntax.document import nowhere
from ..tree.node import WRITTEN, Node
from .identify import Bound, bind

_SETTABLE = regex(r"replicas|(requests|limits|liveness|readiness|startup|election|quantity|timing|probe)\.")


def _chart_label(manifest: Manifest) -> tuple[str, str]:
    text = manifest.label("helm.sh/chart").text or manifest.label("chart").text
    match = re.fullmatch(r"(.+?)-(v?[0-9]+\.[0-9]+\.[0-9]+.*)", text[:200])
    return (match[1], match[2]) if match else (text, "")


def release_of(controller: Controller, layers: tuple[Node, ...], told: str) -> Release | None:
    """The release that rendered it. `layers` are from -f and `told` from --chart; either may be empty."""
    manifest = controller.container.manifest
    label, version = _chart_label(manifest)
    path = manifest.place.document.helm_source.partition("/templates/")[0].split("/charts/")
    # A profile describes its chart's own subcharts as part of that chart.
    charts = controller.component.profile.charts if controller.component else []
    if (
        len(path) > 1
        and any(path[-2] in chart.names for chart in charts)
        and not any(path[-1] in c.names for c in charts)
    ):
        path, version = path[:-1], ""
    name = path[-1] or label
    if not name and not layers:
        return None
    home = next((layer.place for layer in reversed(layers) if layer.is_map and layer.place), nowhere())
    told_name, _, told_version = told.partition("@")
    release = Release(
        chart=name or told_name,
        version=Node(version or (told_version if told_name == name or not name else "") or None),
        layers=layers,
        home=home,
        place=controller.running.place or manifest.place,
        scope=manifest.scope,
        files=manifest.files | files_of(list(layers)),
    )
    for subchart in path[1:]:
        release = nested(release, subchart)
    return release


def bound_for(controller: Controller, release: Release, catalogue: Catalogue) -> Bound | None:
    component, app = controller.component, controller.running.version
    if not component:
        return None
    version = parse_version(release.version.text)

    def is_its_chart(chart: Chart) -> bool:
        # An alias hides a subchart's name, but not its version.
        is_alias = bool(release.home.route and version and app and chart.installs(version) == app)
        return bool(chart.spec.get("workloads")) and (release.chart in chart.names or is_alias or not release.chart)

    chart = next(filter(is_its_chart, component.profile.charts), None)
    if not chart:
        return None
    release = release._replace(chart=chart.name)
    if version or not app or component.has_own_versions:
        return bind(release, catalogue)
    return Bound(release, chart, [chart.fitting(app)], "the chart's version is assumed", is_assumed=True)


def with_keys(controller: Controller, release: Release, bound: Bound | None, renderer: Renderer) -> Controller:
    """The render decides each value. The chart says where it is set, and with -f on which line."""
    if bound:
        twins = [twin for twin in renderer.controllers(bound, always=True) if twin.component == controller.component]
    else:
        twins = list(renderer.conventional(release, is_certain=True)) if release.layers else []
    is_generated = bool(controller.container.manifest.place.document.helm_source or release.layers)
    if not twins or not is_generated:
        return controller.with_facts({"chart": Fact(release.chart or None)})

    def mapped(facts: Facts, candidates: list[Facts]) -> Facts:
        return {name: _keyed(name, fact, candidates, bound is not None) for name, fact in facts.items()}

    def same_part(kind: str, part: Facts) -> list[Facts]:
        key, label = next(iter(part.items()))
        return [other for twin in twins for other in twin.parts[kind] if other[key].value == label.value]

    parts = {kind: [mapped(part, same_part(kind, part)) for part in each] for kind, each in controller.parts.items()}
    twin_facts = [twin.facts for twin in twins]
    facts = mapped(controller.facts, twin_facts) | {"chart": Fact(bound.release.chart if bound else release.chart)}
    if release.layers:
        facts |= {name: fact for name, fact in twin_facts[0].items() if name.startswith(("image.", "election.dropped"))}
    subject = controller.subject._replace(facts=facts, files=release.files)
    if (stale := facts.get("image.stale_digest", ABSENT)).value and not stale.unknown:
        # The render shows the tag, but the chart's digest is what runs.
        subject = subject._replace(
            facts=facts | {"version": twin_facts[0]["version"]}, heading=twins[0].subject.heading
        )
        controller = controller._replace(running=twins[0].running)
    return controller._replace(subject=subject, parts=parts)


def _keyed(name: str, fact: Fact, twins: list[Facts], is_profiled: bool) -> Fact:
    if not _SETTABLE.match(name) or not fact.slot or not twins:
        return fact
    candidates = [twin.get(name, ABSENT) for twin in twins]
    twin = next((each for each in candidates if each.value == fact.value and not each.unknown), None)
    has_line = bool(twin and twin.place and twin.place.path)
    if twin and has_line and (is_profiled or twin.origin == WRITTEN):
        return fact._replace(place=twin.place, slot=twin.slot, origin=twin.origin)
    return fact._replace(slot=candidates[0].slot) if is_profiled else fact
