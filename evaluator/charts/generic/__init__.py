"""A chart that runs whatever image its values name. The facts stage tells which of its containers are controllers."""

from ...config import Config
from ...knowledge.catalogue import Catalogue
from ...knowledge.generic import GenericChart, GenericLayout, generic_chart
from ...knowledge.versions import parse_range, parse_version
from ...kube.manifest import WORKLOADS
from ...kube.release import Release
from ...tree.node import Node
from ..expansion import Expansion, without_workloads
from .blocks import Block, at, enabled_items, workload_blocks
from .workloads import kind_of, manifests


def is_generic(release: Release) -> bool:
    return not release.on_disk and generic_chart(release.chart) is not None


def expand(release: Release, catalogue: Catalogue, config: Config) -> Expansion | None:
    chart = None if release.on_disk else generic_chart(release.chart)
    if not chart:
        return None
    values, layouts = release.values(), _layouts(release, chart)
    fitting = [layout for layout in layouts if _fits(values, layout)]
    # Many teams have a chart of their own under such a name.
    is_upstreams = chart.publisher in release.repository.lower() or release.is_vouched_for
    if not is_upstreams and not any(layout.workloads for layout in fitting):
        return None
    if not layouts:
        doubt = f"the layout of the chart {release.chart} {release.version.text} is not known; scan its render"
        return without_workloads(release, doubt)
    *older, newest = fitting or layouts[-1:]
    blocks = list(workload_blocks(release, newest))
    doubt = _why_there_may_be_more(release, values, newest, blocks)
    return without_workloads(release, doubt, candidates=tuple(manifests(release, blocks, older)))


def _layouts(release: Release, chart: GenericChart) -> list[GenericLayout]:
    text = "" if release.version.unknown else release.version.text.rpartition("/")[2].partition("@")[0]
    text = text.removeprefix(f"{release.chart}-")
    # A digest or a branch may be any version.
    wanted = parse_range(str(parse_version(text) or text)) or parse_range("*")
    return chart.layouts(wanted) if wanted else []


def _fits(values: Node, layout: GenericLayout) -> bool:
    """Whether the values name an image where this layout looks for one."""
    if layout.workloads is None:
        return values.child("image").present
    blocks = (block for _, block in at(values, layout.workloads).items())
    return any(at(block, layout.containers).is_map for block in blocks)


def _why_there_may_be_more(release: Release, values: Node, layout: GenericLayout, blocks: list[Block]) -> str:
    holders = [at(values, layout.workloads)] if layout.workloads else [values]
    holders += [block for _, block in at(values, layout.workloads).items()]
    holders += [at(block, layout.containers) for _, block in enabled_items(at(values, layout.workloads))]
    reasons = [holder.misfit(dict) or holder.rest for holder in holders]
    for block in blocks:
        if not kind_of(block):
            reasons.append(block.settings.child("type").unknown)
    for name, raw in enabled_items(at(values, layout.raw_objects)):
        if (raw.child("kind").text or raw.get("manifest", "kind").text) in (*WORKLOADS, "Pod"):
            reasons.append(f"the raw resource {name} is not read")
    reason = next(filter(None, reasons), "")
    return f"not all that the chart {release.chart} runs is known: {reason}" if reason else ""
