"""What an expander makes of a release."""

from ..knowledge.profile import Component
from ..kube.assumption import Assumption
from ..kube.gap import Gap
from ..kube.manifest import Content, Manifest
from ..kube.release import Release
from ..namedtuples import NamedTuple
from ..syntax.document import Place
from ..tree.node import Node
from .identify import Bound
from .leases import InChart
from .running import Override, Running

CONFIG = "(config)"
"""The key under which a predicted container holds what its configuration file would."""
NOT_MODELLED = "the profile does not model this part of the chart"


class Workload(NamedTuple):
    """A controller's container that a chart would render."""

    manifest: Manifest
    container: Node
    component: Component | None
    running: Running
    place: Place
    """Where its findings land if they have no line of their own."""
    values: Node
    override: Override = Override()
    label: str = ""
    """What identifies its findings, if not the name of its component."""
    in_chart: InChart | None = None


class Expansion(NamedTuple):
    release: Release
    bound: Bound | None
    """The profile's chart, if one covers the release."""
    variants: list[list[Workload]]
    """Its workloads at each version that it may mean, the newest last."""
    remarks: list[Assumption]
    doubt: str = ""
    """Why it may have further controllers."""
    candidates: tuple[Manifest, ...] = ()
    """Workloads that may run anything. The facts stage picks their controllers, and makes those the variant."""


class Expanded(NamedTuple):
    expansions: list[Expansion]
    gaps: list[Gap]


def without_workloads(release: Release, doubt: str = "", candidates: tuple[Manifest, ...] = ()) -> Expansion:
    """For a chart that runs no controller, or whose controllers are still to be picked from the candidates."""
    return Expansion(release, bound=None, variants=[[]], remarks=[], doubt=doubt, candidates=candidates)


def predicted_manifest(node: Node, kind: str, names: tuple[str, ...], release: Release) -> Manifest:
    return Manifest(
        site=release.site,
        files=release.files,
        content=Content(node),
        kind=kind,
        api_version="apps/v1",
        names=names,
        namespaces=(release.namespace,),
        is_written=False,
    )
