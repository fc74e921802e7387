"""What a reviewer would want to know of a bump, though it is no finding."""

from collections.abc import Iterator

from ...facts.controller.build import Controller
from ...facts.upgrade.settings import MARGINS
from ...facts.vocabulary import terms
from ...knowledge.profile import Chart
from ...knowledge.versions import Version
from ...rules.evaluation import listed, shown
from ...tree.node import WRITTEN
from . import differences
from .bump import Bump


def on_unknown(chart: Chart, *versions: Version) -> Iterator[str]:
    known = chart.table.versions or [chart.oldest, chart.newest]
    if outside := [str(each) for each in versions if not known[0] <= each <= known[-1]]:
        yield (
            f"What this change of version does to CRDs and keys is not known: the chart {chart.name} is known from "
            f"{known[0]} to {known[-1]}, which leaves out {listed(outside)}."
        )


def on_crds(bump: Bump) -> Iterator[str]:
    old, new = bump.old.crds, bump.new.crds
    changes = {
        "New CRDs": differences.crds_beyond(new, old),
        "CRDs that the chart no longer ships": differences.crds_beyond(old, new),
        "New API versions": list(map(str, differences.versions_beyond(new, old))),
        "API versions that its CRDs no longer serve": list(map(str, differences.versions_beyond(old, new))),
    }
    yield from (f"{title}: {shown(names)}." for title, names in changes.items() if names and old and new)


def on_defaults(bump: Bump) -> Iterator[str]:
    for old, new in bump.twins:
        if weaker := list(_weaker(old, new)):
            yield f"Defaults of {new.subject.fact('name').value} that got weaker: {'; '.join(weaker)}."


def _weaker(old: Controller, new: Controller) -> Iterator[str]:
    for name, words in MARGINS.items():
        was, now = old.subject.fact(name), new.subject.fact(name)
        if was.unknown or now.unknown or not _is_default(name, old) or not _is_default(name, new):
            continue
        # No request is the least of requests, and no limit or probe the most lenient.
        absent = 0 if name.startswith("requests.") else float("inf")
        if name == "election.renew" and None in (was.value, now.value):
            continue
        if (absent if now.value is None else now.value) < (absent if was.value is None else was.value):
            unit = terms("controller")[name].unit
            yield f"{words} from {shown(was.value, unit)} to {shown(now.value, unit)}"


def _is_default(name: str, controller: Controller) -> bool:
    """A fact that is worked out from others has a place only if the user wrote one of them."""
    fact = controller.subject.fact(name)
    return fact.origin != WRITTEN and (name not in ("liveness.hang", "startup.allowance") or not fact.place)
