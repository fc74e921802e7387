"""Picks the controllers among the workloads of a generic chart, by the same signs as in a manifest."""

from collections.abc import Iterator

from ...charts.expansion import Expansion, Workload
from ...charts.running import running_in
from ...config import Config
from ...kube.gap import RELEASE, Gap, Thing
from .identity import Identifier, why_unreadable


def with_controllers(expansion: Expansion, identifier: Identifier) -> Expansion:
    if not expansion.candidates:
        return expansion
    release, workloads = expansion.release, []
    for manifest in expansion.candidates:
        for container, component in identifier.controllers_in(manifest, (release.chart, release.name)):
            running = running_in(manifest, container.node, component)
            place = container.node.child("name").place or manifest.place
            workloads.append(Workload(manifest, container.node, component, running, place, release.values()))
    return expansion._replace(variants=[workloads])


def unreadable_candidates(expansion: Expansion, config: Config) -> Iterator[Gap]:
    """A release that is in doubt as a whole has its gap already."""
    release, judged = expansion.release, [workload.manifest for workload in expansion.variants[-1]]
    for manifest in () if expansion.doubt else expansion.candidates:
        if not any(manifest is each for each in judged) and (gap := why_unreadable(manifest, config)):
            thing = Thing(RELEASE, release.chart, release.site)
            yield gap._replace(place=release.place, files=manifest.files, thing=thing)
