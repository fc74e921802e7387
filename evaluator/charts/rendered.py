"""Ties a workload in Helm's output back to its chart, so that a finding can name the values key that cures it."""

import re

from ..knowledge.profile import Chart, Component
from ..knowledge.versions import parse_version
from ..kube.manifest import Manifest
from ..kube.release import Release, files_of, nested
from ..syntax.document import nowhere
from ..tree.node import Node
from . import conventional
from .expansion import Expansion
from .identify import Bound, assumed, bind
from .predict import predict
from .running import Running


def origin_of(
    manifest: Manifest, component: Component | None, running: Running, layers: tuple[Node, ...], told: str
) -> Release | None:
    """The release that rendered it. `layers` are from -f and `told` from --chart; either may be empty."""
    label, version = _chart_label(manifest)
    path = manifest.place.document.helm_source.partition("/templates/")[0].split("/charts/")
    known = {name for chart in component.profile.charts for name in chart.names} if component else set()
    # A profile describes its chart's own subcharts as part of that chart.
    if len(path) > 1 and path[-2] in known and path[-1] not in known:
        path, version = path[:-1], ""
    name = path[-1] or label
    if not name and not layers:
        return None
    told_name, _, told_version = told.partition("@")
    release = Release(
        chart=name or told_name,
        version=Node(version or (told_version if told_name == name or not name else "") or None),
        layers=layers,
        home=next((layer.place for layer in reversed(layers) if layer.is_map and layer.place), nowhere()),
        place=running.place or manifest.place,
        site=manifest.site,
        files=manifest.files | files_of(list(layers)),
    )
    for subchart in path[1:]:
        release = nested(release, subchart)
    return release


def _chart_label(manifest: Manifest) -> tuple[str, str]:
    text = manifest.label("helm.sh/chart").text or manifest.label("chart").text
    match = re.fullmatch(r"(.+?)-(v?[0-9]+\.[0-9]+\.[0-9]+.*)", text[:200])
    return (match[1], match[2]) if match else (text, "")


def bound_for(release: Release, component: Component | None, running: Running) -> Bound | None:
    if not component:
        return None
    version, app = parse_version(release.version.text), running.version

    def is_its_chart(chart: Chart) -> bool:
        # An alias hides a subchart's name, but not its version.
        is_alias = bool(release.home.route and version and app and chart.installs(version) == app)
        return bool(chart.at(None).templates) and (release.chart in chart.names or is_alias or not release.chart)

    chart = next(filter(is_its_chart, component.profile.charts), None)
    if not chart:
        return None
    release = release._replace(chart=chart.name)
    if version or not app or component.has_own_versions:
        return bind(release, chart)
    return assumed(release, chart, chart.fitting(app))


def twin_of(release: Release, bound: Bound | None) -> Expansion:
    """What the values alone would give, with everything switched on. It shows where each setting is made."""
    if bound:
        return predict(bound, always=True)
    return Expansion(release, None, [list(conventional.workloads(release)) if release.layers else []], [])
