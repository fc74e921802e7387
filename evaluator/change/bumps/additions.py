"""The subjects and remarks of every bump in a change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...charts.identify import chart_of
from ...facts.controller.build import Controller
from ...facts.fact import Fact
from ..records import Additions, Remark
from . import remarks
from .bump import Bump, Pinned, pinned, versions_of
from .crds import crd_facts

if TYPE_CHECKING:
    from ..records import Sides


def of_bumps(sides: Sides) -> Additions:
    additions = Additions([], [])
    earlier = {id(each.after): each.before for each in sides.pairs.controllers}
    for pair in sides.pairs.releases:
        versions = versions_of(pair)
        if not versions or not pair.after or not (chart := chart_of(pair.after.release, sides.catalogue)):
            continue
        texts = list(remarks.on_unknown(chart, *versions))
        old, new = pinned(pair.before), pinned(pair.after)
        if not texts and old and new and old.bound.chart is new.bound.chart:
            bump = Bump(old, new, _twins(old, new, earlier))
            facts = {"downgrade": Fact(bump.is_downgrade)} | crd_facts(bump, sides.before, sides.after)
            additions.subjects.append(bump.subject("bump", facts))
            texts = [*remarks.on_crds(bump), *remarks.on_defaults(bump)]
        additions.remarks.extend(Remark(pair, text) for text in texts)
    return additions


def _twins(old: Pinned, new: Pinned, earlier: dict[int, Controller | None]) -> list[tuple[Controller, Controller]]:
    """A chart's only controller is still that, whatever a new version calls it."""
    twins = [(twin, each) for each in new.controllers if (twin := earlier.get(id(each)))]
    was, now = ([c for c in side.controllers if c.subject.fact("role").value == "controller"] for side in (old, new))
    is_renamed = len(was) == len(now) == 1 and not earlier.get(id(now[0]))
    return [*twins, (was[0], now[0])] if is_renamed else twins
