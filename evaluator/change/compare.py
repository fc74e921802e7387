"""One run of --since."""

from collections.abc import Callable
from typing import NamedTuple

from ..config import Config
from ..facts.fact import Subject
from ..knowledge.catalogue import Catalogue
from ..scan import Further, Result, Seen
from .bumps.additions import of_bumps
from .matching import match
from .records import Additions, Change, Pairs
from .sorting import sort_out


class Sides(NamedTuple):
    """What a source of additions may look at."""

    before: Seen
    after: Seen
    pairs: Pairs
    catalogue: Catalogue
    config: Config


ADDERS: tuple[Callable[[Sides], Additions], ...] = (of_bumps,)
"""Each gives subjects and remarks that need both revisions."""


def compare(
    ref: str, commit: str, before: Result, scan_today: Callable[[Further], Result], catalogue: Catalogue, config: Config
) -> Change:
    additions: list[Additions] = []
    matched: list[Pairs] = []

    def further(seen: Seen) -> list[Subject]:
        matched.append(match(before.seen, seen, config))
        additions.extend(add(Sides(before.seen, seen, matched[0], catalogue, config)) for add in ADDERS)
        return [subject for each in additions for subject in each.subjects]

    after = scan_today(further)
    brought, standing, cured = sort_out(before, after, matched[0])
    remarks = [remark for each in additions for remark in each.remarks]
    return Change(ref, commit, [], before, after, *matched[0], brought, standing, cured, remarks)
