"""A release of a chart that is known to run no controller has no workloads to judge."""

from ..config import Config
from ..knowledge.catalogue import Catalogue
from ..knowledge.ordinary import OrdinaryChart, ordinary_chart
from ..knowledge.versions import Version, parse_range
from ..kube.gap import LEARN_OR_SAY, SAY_IT_HOLDS_NONE
from ..kube.release import Release
from ..namedtuples import NamedTuple
from .expansion import Expansion, without_workloads


class Doubt(NamedTuple):
    reason: str
    remedy: str


def expand(release: Release, catalogue: Catalogue, config: Config) -> Expansion | None:
    chart = _listed(release, catalogue, config)
    return without_workloads(release) if chart and not _doubt(release, chart) else None


def doubt(release: Release, catalogue: Catalogue, config: Config) -> Doubt | None:
    """Why a release of such a chart may run a controller after all."""
    chart = _listed(release, catalogue, config)
    return _doubt(release, chart) if chart else None


def _listed(release: Release, catalogue: Catalogue, config: Config) -> OrdinaryChart | None:
    is_told = release.is_vouched_for or config.about([release.chart, release.name]).is_controller
    if is_told or release.on_disk or catalogue.chart(release.chart):
        return None
    return ordinary_chart(release.chart, release.repository)


def _doubt(release: Release, chart: OrdinaryChart) -> Doubt | None:
    subject = f"the chart {release.chart} may hold a controller"
    if chart.since and _may_be_older(release, chart.since):
        return Doubt(f"{subject} before version {chart.since}", LEARN_OR_SAY)
    switches = {path: release.values().get(*path.split(".")) for path in chart.switches}
    if on := [path for path, switch in switches.items() if switch.truthy]:
        return Doubt(f"{subject}, since its values turn on {' and '.join(on)}", LEARN_OR_SAY)
    if hidden := [path for path, switch in switches.items() if switch.unknown]:
        reason = f"{subject} if {' or '.join(hidden)} is on, which is not known: {switches[hidden[0]].unknown}"
        remedy = f"set {' and '.join(hidden)} to false in the values that are applied last; or {SAY_IT_HOLDS_NONE}"
        return Doubt(reason, remedy)
    return None


def _may_be_older(release: Release, version: Version) -> bool:
    """Helm takes the newest version that a range admits."""
    wanted = None if release.version.unknown else parse_range(release.version.text.partition("@")[0] or "*")
    return not wanted or all(end <= version for _, end in wanted.intervals)
