"""Spares both scans what the changed files have no part in, where that cannot alter the verdict."""

import os
from collections import Counter
from collections.abc import Callable

from ..scan import Look, Seen
from ..sources.request import Selection

# In a smaller repository little time is saved, and the report can count every finding that stands.
_WORTH_IT = 200


class Narrowing:
    """Its two methods are the `focus` of the two scans. Today's waits while the old revision is scanned."""

    def __init__(self, scan_earlier: Callable[[], object]) -> None:
        self._scan_earlier = scan_earlier
        self._today: tuple[Selection, Look] | None = None
        self.narrowed: Selection | None = None

    def today(self, selection: Selection, look: Look) -> Selection:
        self._today = (selection, look)
        self._scan_earlier()
        return self.narrowed or selection

    def earlier(self, edited: list[str], selection: Selection, look: Look) -> Selection:
        """For a change that deletes no file."""
        assert self._today
        whole, look_today = self._today
        # A file such as .gitignore decides what is seen, without having a part in anything.
        is_plain = all(path in whole.reported and not os.path.basename(path).startswith(".") for path in edited)
        if not is_plain or len(whole.reported) < _WORTH_IT:
            return selection
        old, new = selection.narrowed_to(edited), whole.narrowed_to(edited)
        before, after = look(old), look_today(new)
        if owners := [*_files_of_other_owners(before), *_files_of_other_owners(after)]:
            old, new = selection.narrowed_to([*edited, *owners]), whole.narrowed_to([*edited, *owners])
            before, after = look(old), look_today(new)
        # What comes or goes may be a copy, or have been moved, and only the rest of the repository tells.
        if _census(before) != _census(after) or _files_of_other_owners(before) or _files_of_other_owners(after):
            return selection
        self.narrowed = new
        return old


def _census(seen: Seen) -> Counter[object]:
    """Without the kinds of subject that are only parts of a controller."""
    subjects = (each for each in seen.subjects if not each.owner or each.kind == "installation")
    things: list[object] = [(each.kind, each.identity, each.place.path) for each in subjects]
    things += [(each.subject.identity, each.container.manifest.site) for each in seen.controllers]
    return Counter(things)


def _files_of_other_owners(seen: Seen) -> list[str]:
    """An edit to a CRD reaches the subjects that join it to a controller, but not that controller."""
    described = {id(each.container) for each in seen.controllers}
    return [each.place.path for each in seen.subjects if each.owner and id(each.owner) not in described]
