"""The chart that makes a FluxInstance. Its workloads are those that the operator makes from that."""

from ..config import Config
from ..knowledge.catalogue import Catalogue
from ..knowledge.operated import operated
from ..kube.release import Release
from ..sources.flux import instance
from ..sources.operated import OPERATOR
from .expansion import Expansion, without_workloads
from .identify import chart_of


def expand(release: Release, catalogue: Catalogue, config: Config) -> Expansion | None:
    # Spares other releases the reading of the file.
    if not release.chart.endswith("-instance"):
        return None
    chart = operated(instance.KIND[1])["chart"]
    if release.chart != chart["name"]:
        return None
    if release.on_disk and release.on_disk.templates:
        if f".Values.{chart['key']}." not in release.on_disk.templates:
            return None
    elif not chart_of(release, catalogue):
        return None
    spec = release.values().child(chart["key"])
    site = release.site._replace(deployer=OPERATOR)
    made = instance.controllers(spec, release.place, release.namespace, release.annotations)
    candidates = tuple(each._replace(site=site, files=release.files) for each in made)
    return without_workloads(release, instance.why_there_may_be_more(spec), candidates)
