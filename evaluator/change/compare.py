"""One run of --since."""

from collections.abc import Callable

from ..config import Config
from ..facts.fact import Subject
from ..rules.load import Pack
from ..scan import Further, Result, Seen
from .blame import Blame
from .bumps.additions import of_bumps
from .bumps.images import of_images
from .bumps.routine import lowered_if_routine
from .cuts import cuts
from .gaps import new_doubts, new_gaps
from .installed import Installed
from .matching import match
from .records import UNCHANGED, WORSE, Additions, Change, Earlier, Pairs, Remark, Sides
from .sorting import cured, with_states

ADDERS: tuple[Callable[[Sides], Additions], ...] = (cuts, of_bumps, of_images)
"""Each gives subjects and remarks that need both revisions."""


def compare(
    scan_earlier: Callable[[], Earlier | None], scan_today: Callable[[Further], Result], pack: Pack, config: Config
) -> Change:
    """`scan_earlier` is called once today's files have been read, and gives None if they are all as they were."""
    earlier, pairs = None, Pairs([], [])
    remarks: list[Remark] = []

    def further(seen: Seen) -> list[Subject]:
        nonlocal earlier, pairs
        if not (earlier := scan_earlier()):
            return []
        pairs = match(earlier.result.seen, seen, config)
        additions = [add(Sides(earlier.result.seen, seen, pairs, pack.catalogue, config)) for add in ADDERS]
        remarks.extend(remark for each in additions for remark in each.remarks)
        return [subject for each in additions for subject in each.subjects]

    after = scan_today(further)
    if not earlier:
        return Change("", "", [], after, after, [], [], [], after.findings, [], [], [], [], [])
    blame = Blame(earlier, after, pairs, pack)
    judged = with_states(after, blame)
    if not config.is_pedantic:
        judged = [(lowered_if_routine(finding, blame.counterparts), state) for finding, state in judged]
        installed = Installed(earlier.result.found, after.found, pack.catalogue, config)
        judged = [(installed.lowered(finding), state) for finding, state in judged]
    return Change(
        ref="",
        commit="",
        files=sorted(earlier.files),
        before=earlier.result,
        after=after._replace(findings=[finding for finding, _ in judged]),
        controllers=pairs.controllers,
        releases=pairs.releases,
        brought=[finding for finding, state in judged if state != UNCHANGED],
        standing=[finding for finding, state in judged if state == UNCHANGED],
        cured=cured(earlier.result, after, blame),
        remarks=remarks,
        worsened=[finding for finding, state in judged if state == WORSE],
        gaps=new_gaps(earlier, after),
        doubts=new_doubts(earlier, after),
    )
