"""How a release's chart and deployer bring its CRDs to the cluster."""

from collections.abc import Mapping, Sequence

from ...charts.identify import Bound
from ...charts.values import Values
from ...knowledge.conventions import matches
from ...kube.release import Release
from ...namedtuples import NamedTuple
from ...sources.collect import Found
from ...syntax.document import dotted
from ...tree.node import WRITTEN, Node
from ..fact import Fact, Facts, fact_of
from .crd import APPLIED, FOLDER, Crd
from .named import of_chart


class Delivery(NamedTuple):
    facts: Facts
    crds: list[Crd]
    """What the chart brings of its own product. One named EVERY stands for them if no table has its version."""
    unshipped: Sequence[Crd] = ()
    """The product's kinds that this version lacks, which a resource may still be written in."""
    if_in_folder: Mapping[str, Fact] = {}
    """The facts that hold if the render turns out to have CRDs from a crds/ folder."""
    bundled: Sequence[Crd] = ()
    """Other projects' CRDs that come with the chart's own. A switch of their own is not known."""
    possible: Sequence[Crd] = ()
    """Stands for the chart's CRDs if hidden values may switch them on."""


NO_DELIVERY = Delivery({}, [])


def delivery(bound: Bound) -> Delivery:
    spec, release = bound.layout.crds, bound.release
    if not spec:
        # A new one, since the controllers of one release are told by the delivery that they share.
        return Delivery({}, [])
    values, in_folder = bound.values, spec.in_folder
    installs = _installs(spec.switches, values, release, in_folder)
    upgrades = release.crds.upgrades
    by_hook = bool(spec.upgraded_if) and values.likely(spec.upgraded_if)
    is_upgraded = not in_folder or bool(upgrades.raw) or by_hook
    hidden = "" if is_upgraded or not spec.upgraded_if else values.tree.rest
    facts = {
        "deployer": Fact(release.deployer),
        "crds.in_folder": Fact(in_folder, unknown=bound.doubt if _ship_varies(bound) else ""),
        "crds.installs": fact_of(installs, installs.truthy)._replace(slot=None),
        "crds.switch": Fact(_key(installs, release)),
        "crds.upgrades": Fact(is_upgraded, upgrades.place, unknown=upgrades.unknown or hidden),
        "crds.policy": fact_of(release.crds.setting, release.crds.setting.text or None),
    }
    if not installs.truthy and not installs.unknown:
        return Delivery(facts, [])
    crd = of_chart(bound.chart.profile, APPLIED if is_upgraded else FOLDER, bound)
    crd.edition = None if bound.doubt else (bound.chart, bound.versions[-1])
    if not installs.truthy:
        return Delivery(facts, [], possible=crd.at(None, installs.unknown))
    if spec.unknown_if and values.likely(spec.unknown_if):
        return Delivery(facts, crd.at(None, "the values change the CRDs"))
    shapes = {} if bound.doubt else bound.chart.crds_at(bound.versions[-1])
    doubt = bound.doubt or ("" if shapes else "the chart is newer than its profile")
    crds = crd.at(bound.app_version, doubt, shapes)
    own = [each for each in crds if not each.bundled_from]
    bundled = [each for each in crds if each.bundled_from]
    return Delivery(facts, own, crd.unshipped(shapes), bundled=bundled)


def uses_argo_cd(found: Found) -> bool:
    """Then a chart that nothing in view deploys is more likely rendered by it than installed by Helm."""
    has_applications = any(map(found.objects.of_kind, ("Application", "ApplicationSet")))
    return has_applications or any(matches("rendersCharts", each.chart) for each in found.releases)


def folder_delivery(release: Release) -> Delivery:
    """For a rendered chart that no table describes."""
    policy = release.crds
    facts = {
        "deployer": Fact(release.deployer),
        "crds.upgrades": Fact(False, policy.upgrades.place, unknown=policy.upgrades.unknown),
        "crds.policy": fact_of(policy.setting, policy.setting.text or None),
    }
    return Delivery({}, [], if_in_folder=facts)


def _ship_varies(bound: Bound) -> bool:
    """Whether the versions that it may be differ in where they keep their CRDs."""
    shippings = (bound.chart.at(version).crds for version in bound.versions)
    return len({each and each.in_folder for each in shippings}) > 1


def _installs(switches: tuple[str, ...], values: Values, release: Release, in_folder: bool) -> Node:
    """The setting that decides: any of the chart's switches turns them on, and the deployer can still skip crds/."""
    if in_folder and (release.crds.installs.unknown or not release.crds.installs.truthy):
        return release.crds.installs
    nodes = [values.read(switch) for switch in switches] or [Node(True)]
    return min(nodes, key=lambda node: (not node.truthy, not node.unknown, node.origin != WRITTEN))


def _key(setting: Node, release: Release) -> str | None:
    if not setting.place or setting.place.refusal:
        return None
    route, home = setting.place.route, release.home.route
    in_values = setting is not release.crds.installs
    return dotted(route[len(home) :] if in_values and route[: len(home)] == home else route[-2:])
