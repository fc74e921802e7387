"""What a change has put out of sight. With --strict, only that fails it."""

from collections.abc import Hashable

from ..coverage import Entry
from ..kube.gap import FILE
from ..rules.judge import Doubt
from ..scan import UNSEEN, Result
from .counterparts import Forerunners
from .records import Earlier


def new_gaps(earlier: Earlier, after: Result) -> list[Entry]:
    def tell(entry: Entry) -> tuple[Hashable, str]:
        """A file's name is its path, which a move changes."""
        path = entry.place.path
        name = earlier.moved.get(path, path) if entry.kind == FILE else entry.controllers or entry.name
        return (entry.kind, name), path

    old, new = ([each for each in side.coverage if each.is_a_gap] for side in (earlier.result, after))
    forerunners = Forerunners(old, new, tell, earlier.tree)
    return [each for each in new if not forerunners.of(each)]


def new_doubts(earlier: Earlier, after: Result) -> list[Doubt]:
    """Without those that stand for a gap in the coverage."""
    old, new = ([each for each in side.undecided if each.rule_id != UNSEEN] for side in (earlier.result, after))
    # A heading goes on with the version, which a bump changes. A rename changes all of it.
    by_name = Forerunners(old, new, lambda each: ((each.rule_id, each.name.split()[0]), each.place.path), earlier.tree)
    in_place = {(each.rule_id, each.reason, each.place.path) for each in old}
    return [
        each for each in new if not by_name.of(each) and (each.rule_id, each.reason, each.place.path) not in in_place
    ]
