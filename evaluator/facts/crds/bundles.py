"""Other projects' CRDs that a chart's templates install under a switch of their own."""

from collections.abc import Iterator

from ...charts.identify import Bound
from ...knowledge.catalogue import Catalogue
from ...knowledge.expression import Undecided
from ...knowledge.profile import Profile
from ...knowledge.versioned import Spec
from ...knowledge.versions import parse_version
from .crd import APPLIED, Crd
from .delivery import Delivery
from .named import of_chart


def with_bundles(delivery: Delivery, bound: Bound, catalogue: Catalogue) -> Delivery:
    """What the profile says of a project takes the place of what was learned."""
    bundles = bound.chart.history.written_at(bound.versions[-1]).get("bundles")
    if not bundles:
        return delivery
    bundled = [crd for crd in delivery.bundled if crd.bundled_from not in bundles]
    for name, spec in bundles.items():
        if project := catalogue.product(name):
            bundled += _bundle(project, spec, bound)
    return delivery._replace(bundled=bundled)


def _bundle(project: Profile, spec: Spec, bound: Bound) -> Iterator[Crd]:
    values, chart_version = bound.values, bound.versions[-1]
    channel = values.read(spec.get("channel", ""))
    doubt = bound.doubt or channel.unknown
    if chart_version > bound.chart.newest:
        doubt = "the chart is newer than its profile"
    try:
        if "if" in spec and not values.holds(spec["if"]):
            return
    except Undecided as reason:
        doubt = str(reason)
    crd = of_chart(project, APPLIED, bound)
    crd.bundled_from = project.name
    crd.channel = channel.text if project.crds and channel.text in project.crds.channels else ""
    if doubt:
        yield from crd.at(None, doubt)
    elif version := parse_version(spec.get("release", "")):
        shapes = project.table_of(crd.channel).shipped(version)
        yield from crd.at(None, "", {name: each._replace(bundled_from=project.name) for name, each in shapes.items()})
    else:
        shipped = bound.chart.crds_at(chart_version).items()
        shapes = {name: each for name, each in shipped if each.bundled_from == project.name}
        yield from crd.at(None, "" if shapes else "no table has this version of the chart", shapes)
