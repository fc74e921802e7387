"""How well a name in a log fits a controller in the files."""

import re
from functools import cached_property

from ..facts.controller.build import Controller
from ..knowledge.conventions import matches
from ..namedtuples import NamedTuple
from .clues import ACCOUNT, LOCK, PACKAGE, POD, WEBHOOK, Clue

EXACT, NAMED, HINTED = 3, 2, 1
# What a ReplicaSet, a DaemonSet or a StatefulSet adds to the name of its workload. A hash has no vowels.
_POD_ENDING = r"((-[^\Waeiou]{1,10})?-[a-z0-9]{3,5}|-\d+)?"
_MOST_WORDS = 6


class Fit(NamedTuple):
    """Compared as a tuple; greater is surer."""

    grade: int = 0
    same_namespace: bool = False
    length: int = 0
    """Of the longest of its names that was found."""
    serves_webhooks: bool = False


def words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", text.lower())


def phrases(text: str) -> set[str]:
    """Each few words in a row, with dashes."""
    found = words(text)
    return {"-".join(found[at : at + size]) for at in range(len(found)) for size in range(1, _MOST_WORDS + 1)}


def telling_words(text: str) -> set[str]:
    return {word for word in words(text) if len(word) > 2 and not matches("commonWord", word)}


class Names:
    """All that one controller may be called in a log."""

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self._manifest = controller.container.manifest
        self._facts = controller.subject.facts
        self._image = controller.container.repository.rpartition("/")[2]

    @cached_property
    def phrases(self) -> set[str]:
        repository = self.controller.container.repository
        # One word of an image, such as `pilot`, may mean anything.
        image = self._image if "-" in self._image else ""
        names = [*self.controller.subject.names, image, "/".join(repository.split("/")[-2:])]
        return {"-".join(words(name)) for name in names if telling_words(name)}

    @cached_property
    def _hints(self) -> list[set[str]]:
        """Its names without words such as `controller`, and the owners of its API groups."""
        crds = self.controller.component and self.controller.component.profile.crds
        domains = [".".join(group.split(".")[-2:]) for group in crds.groups] if crds else []
        return [found for found in map(telling_words, (*self.phrases, *domains)) if found]

    @cached_property
    def _locks(self) -> set[str]:
        if (lock := self._facts.get("lock.name")) and lock.value:
            return {lock.value}
        component = self.controller.component
        election = component and component.at(self.controller.running.version).election
        return {part.default for part in election.lock_name if part.default} if election else set()

    @property
    def _account(self) -> str:
        return self.controller.container.pod.child("serviceAccountName").text

    def fit(self, clue: Clue) -> Fit:
        lock = self._facts.get("lock.namespace") if clue.kind == LOCK else None
        is_at_home = bool(clue.namespace) and clue.namespace == ((lock and lock.value) or self._manifest.namespace)
        length = max(map(len, self.phrases & (phrases(clue.name) | phrases(clue.service))), default=0)
        serves = clue.kind == WEBHOOK and any(matches("admissionWebhook", word) for word in words(self._manifest.name))
        if clue.kind == POD:
            grade = self._as_pod(clue)
        elif self._is_exactly(clue):
            grade = EXACT
        elif length:
            # A product's other programs have its name in their locks too.
            grade = HINTED if clue.kind == LOCK and self.is_ruled_out_by(clue) else NAMED
        elif clue.kind == PACKAGE or self.is_ruled_out_by(clue):
            grade = 0
        else:
            length = self._hint_length(clue)
            grade = HINTED if length or (is_at_home and telling_words(clue.namespace)) else 0
        return Fit(grade, is_at_home, length, serves) if grade else Fit()

    def _as_pod(self, clue: Clue) -> int:
        """A product's name is not enough, since its agents and operands have that too."""
        images = {image.rpartition("/")[2] for image in clue.images}
        # A product's image shows which of its parts a pod is. Any other may be replaced on its way to the cluster.
        if images and self.controller.component and self._manifest.is_written and self._image not in images:
            return 0
        ending = "(-.*)?" if self._manifest.kind == "Pod" else _POD_ENDING
        names = [name for name in self._manifest.names if name]
        if any(re.fullmatch(re.escape(name) + ending, clue.name) for name in names):
            return EXACT
        if any(re.search(f"-{re.escape(name)}{ending}$", clue.name) for name in names if telling_words(name)):
            return NAMED
        return HINTED if self._image in images and telling_words(self._image) else 0

    def _is_exactly(self, clue: Clue) -> bool:
        if clue.kind == LOCK:
            return clue.name in self._locks
        if clue.kind == ACCOUNT:
            return bool(telling_words(clue.name)) and clue.name in (self._account, *self._manifest.names)
        if clue.kind == WEBHOOK and clue.service:
            service = self.controller.container.surroundings.admission_service(self._manifest)
            return clue.service in (*self._manifest.names, *(service.names if service else ()))
        return False

    def _hint_length(self, clue: Clue) -> int:
        found = telling_words(f"{clue.name} {clue.service} {clue.namespace}")
        of_locks = [{word} for word in telling_words(" ".join(self._locks))] if clue.kind == LOCK else []
        return max((len("".join(hint)) for hint in (*self._hints, *of_locks) if hint <= found), default=0)

    def is_ruled_out_by(self, clue: Clue) -> bool:
        """For a clue that has none of its names exactly."""
        if clue.kind == POD:
            return self._manifest.is_written or bool(clue.images) or not self.phrases & phrases(clue.name)
        if clue.kind == LOCK:
            # A program may hold further locks, which it names alike.
            is_unlike = self._locks and not telling_words(clue.name) & telling_words(" ".join(self._locks))
            return bool(is_unlike) or self._facts["election.enabled"].value is False
        if clue.kind == ACCOUNT:
            return self._manifest.is_written and not clue.name.endswith(self._account)
        return clue.kind == PACKAGE and bool(self.controller.component)
