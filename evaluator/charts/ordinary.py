"""A release of a chart that is known to run no controller has no workloads to judge."""

from ..config import Config
from ..knowledge.catalogue import Catalogue
from ..knowledge.ordinary import ordinary_chart
from ..knowledge.versions import Version, parse_range
from ..kube.release import Release
from .expansion import Expansion


def expand(release: Release, catalogue: Catalogue, config: Config) -> Expansion | None:
    is_told = release.is_vouched_for or config.about([release.chart, release.name]).is_controller
    if is_told or release.on_disk or catalogue.chart(release.chart):
        return None
    chart = ordinary_chart(release.chart, release.repository)
    if not chart or (chart.since and _may_be_older(release, chart.since)):
        return None
    switches = (release.values().get(*path.split(".")) for path in chart.switches)
    if any(switch.truthy or switch.unknown for switch in switches):
        return None
    return Expansion(release, None, [[]], [])


def _may_be_older(release: Release, version: Version) -> bool:
    """Helm takes the newest version that a range admits."""
    wanted = None if release.version.unknown else parse_range(release.version.text.partition("@")[0] or "*")
    return not wanted or all(end <= version for _, end in wanted.intervals)
