"""The assumptions that a summary states."""

from collections.abc import Iterator

from ..errors import suggest
from ..facts.controller.build import Controller
from ..knowledge.profile import Catalogue
from ..kube.release import HELM, Release
from ..sources.collect import View
from ..syntax.datafile import shown
from .identify import Bound

_ONLY_WRITTEN = "so only what its values write was judged."


def on_chart(bound: Bound) -> Iterator[str]:
    name, version = bound.release.chart, bound.versions[-1]
    if bound.is_assumed:
        how = f"--chart {name}@VERSION names another" if bound.release.deployer == HELM else "the release pins none"
        yield f"Assumed version {version} of the chart {name}; {how}."
    elif version > bound.chart.newest:
        yield f"The chart {name} {version} is newer than its profile, and was judged as {bound.chart.newest}."


def on_unprofiled_chart(release: Release, is_told: bool, catalogue: Catalogue) -> Iterator[str]:
    if catalogue.chart(release.chart):
        parts = (release.chart, release.version.text, release.repository and f"from {release.repository}")
        yield f"No profile covers the chart {' '.join(filter(None, parts))}, {_ONLY_WRITTEN}"
    elif is_told:
        nearest = suggest(release.chart, (name for chart in catalogue.charts() for name in chart.names))
        yield f"The chart {release.chart} has no profile, {_ONLY_WRITTEN}{nearest}"


def on_unbound_values(view: View) -> Iterator[str]:
    if named := [shown(path) for path in view.unbound if view.reader.workspace.named.get(path)]:
        yield f"The chart of {', '.join(named)} could not be told; if it is a controller's, pass --chart NAME."


def on_version(controller: Controller) -> Iterator[str]:
    component, version = controller.component, controller.running.version
    newest = component.bound("newest") if component else None
    is_chart_default = controller.container.manifest.modelled and "image.tag" not in controller.subject.facts
    if component and newest and version and version > newest and not is_chart_default:
        name = component.title if component.has_own_versions else component.profile.title
        yield f"{name} {version} is newer than its profile, and was judged as {newest}."
