"""For a subject of the working tree, the subjects of the old revision that it is compared with."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from ..facts.controller.build import Controller
from ..facts.fact import Subject
from ..files.tree import MISSING, FileTree
from ..scan import Seen
from .matching import product_of
from .records import Pairs

_T = TypeVar("_T")
_LABELS = {
    "quantity": "quantity.name",
    "probe": "probe.kind",
    "timing": "timing.name",
    "setting": "setting.key",
    "field": "field.path",
    "argument": "argument.name",
    "retired": "keys.block",
}
"""The fact that tells the subjects of one kind and one owner apart."""
_OF_A_RELEASE = ("setting", "installation")
"""These are attached to one of a release's controllers, and which one may change."""


class Forerunners(Generic[_T]):
    """For things that no controller owns: those of the old revision that one of today's may be, or be a copy of."""

    def __init__(
        self, before: Iterable[_T], after: Iterable[_T], tell: Callable[[_T], tuple[Hashable, str]], old: FileTree
    ) -> None:
        """`tell` gives what a thing is, and its file."""
        self._tell = tell
        self._old = old
        self._in_place: dict[tuple[Hashable, str], list[_T]] = defaultdict(list)
        self._anywhere: dict[Hashable, list[_T]] = defaultdict(list)
        self._moved: dict[Hashable, list[_T]] = defaultdict(list)
        still_there = set(map(tell, after))
        for thing in before:
            what, path = tell(thing)
            self._in_place[what, path].append(thing)
            self._anywhere[what].append(thing)
            if (what, path) not in still_there:
                self._moved[what].append(thing)

    def of(self, thing: _T) -> list[_T]:
        """A file that was there answers for what it gains, unless another file has lost that."""
        what, path = self._tell(thing)
        elsewhere = self._anywhere if self._old.kind(path) == MISSING else self._moved
        return self._in_place.get((what, path)) or elsewhere.get(what, [])


class Counterparts:
    def __init__(self, before: Seen, after: Seen, pairs: Pairs, old: FileTree) -> None:
        self._pairs = {id(each.after.container): each for each in pairs.controllers if each.after}
        controllers = {id(each.container): each for each in before.controllers}
        self._owned: dict[Hashable, list[Subject]] = defaultdict(list)
        for subject in before.subjects:
            if owner := controllers.get(id(subject.owner)):
                for key in (id(owner.container), _release_of(owner), _likeness_of(owner)):
                    self._owned[key, _label(subject)].append(subject)
        then, now = ([each for each in side.subjects if not each.owner] for side in (before, after))
        self._unowned = Forerunners(then, now, _told, old)

    def controller_of(self, subject: Subject) -> Controller | None:
        pair = self._pairs.get(id(subject.owner))
        return pair.after if pair else None

    def earlier_self(self, subject: Subject) -> Controller | None:
        """Its controller as it was. None if the change added that."""
        pair = self._pairs.get(id(subject.owner))
        return pair.before if pair else None

    def of(self, subject: Subject) -> list[Subject]:
        """A controller that was there is compared with itself, and a new one with all that it may be a copy of."""
        controller, earlier, label = self.controller_of(subject), self.earlier_self(subject), _label(subject)
        if not controller:
            return self._unowned.of(subject)
        if not earlier:
            return self._owned.get((_likeness_of(controller), label), [])
        own = self._owned.get((id(earlier.container), label), [])
        return own if own or subject.kind not in _OF_A_RELEASE else self._owned.get((_release_of(earlier), label), [])


def _label(subject: Subject) -> tuple[str, object]:
    return subject.kind, subject.fact(_LABELS[subject.kind]).value if subject.kind in _LABELS else None


def _release_of(controller: Controller) -> Hashable:
    release = controller.declared_release
    return (release.place, release.site) if release else id(controller)


def _likeness_of(controller: Controller) -> Hashable:
    return product_of(controller), controller.subject.fact("name").value


def _told(subject: Subject) -> tuple[Hashable, str]:
    """A release or a custom resource is the same thing under another name."""
    if subject.kind in ("resource", "field"):
        what = subject.names[1]
    else:
        what = subject.fact("chart").value if subject.kind in ("release", "retired") else subject.identity
    return (what, _label(subject)), subject.place.path
