"""Tells which controller in view a line of a log is about."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from ..facts.controller.build import Controller
from ..facts.fact import NOT_APPLICABLE, Subject
from ..knowledge.catalogue import Catalogue
from ..knowledge.conventions import matches
from ..namedtuples import NamedTuple
from .clues import PACKAGE, POD, Clue, clues_in, webhook_in
from .names import HINTED, NAMED, Fit, Names, phrases, telling_words, words
from .symptoms import Log

_LAST_LINES = 2000


class Suspects(NamedTuple):
    controllers: tuple[Controller, ...]
    """Empty if it is not in view."""
    clue: Clue | None = None
    is_sure: bool = False
    is_by_restarts: bool = False
    is_anyone: bool = False
    """Whether nothing tells, so that these are all in view."""

    @property
    def are_many(self) -> bool:
        """Whether nothing tells, and there is a choice."""
        return self.is_anyone and len(self.controllers) > 1

    def include(self, subject: Subject) -> bool:
        if subject.owner is not None:
            return any(subject.owner is each.subject.owner for each in self.controllers)
        names = set(filter(None, subject.names))
        return self.is_anyone or any(names.intersection(each.subject.names) for each in self.controllers)


class Lineup:
    def __init__(self, log: Log, controllers: list[Controller], catalogue: Catalogue) -> None:
        self._log = log
        self._all = list(map(Names, controllers))
        self._catalogue = catalogue
        self._by_clues: dict[tuple[Clue, ...], Suspects | None] = {}

    @cached_property
    def of_log(self) -> Suspects:
        return self._identified(tuple(clues_in(self._log.pieces))) or self._guessed()

    def of_line(self, line: str) -> Suspects:
        """Events and merged logs are about several pods, so what a line says of itself comes first."""
        if webhook := webhook_in(line):
            return self._identified((webhook,)) or Suspects((), webhook)
        clues = tuple(clue for clue in clues_in([line]) if clue.kind != PACKAGE)
        whole = self.of_log
        if not clues or (whole.clue and whole.clue.images):
            return whole
        own = self._identified(clues)
        # A lock that is only a hash says less than the name of the pod that logged it.
        is_weaker = not own or (not own.is_sure and clues[0].kind != POD and whole.is_sure)
        return own if own and not is_weaker else whole

    def _identified(self, clues: tuple[Clue, ...]) -> Suspects | None:
        if clues not in self._by_clues:
            self._by_clues[clues] = self._by_name(clues) or self._by_hint([*filter(self._says_whose, clues)])
        return self._by_clues[clues]

    def _by_name(self, clues: tuple[Clue, ...]) -> Suspects | None:
        """Each kind of clue narrows what the surer kinds have left, such as a pod's containers."""
        left, first = self._all, None
        for kind in dict.fromkeys(clue.kind for clue in clues):
            fitting = {clue: _best(left, clue, NAMED) for clue in clues if clue.kind == kind}
            if found := [each for best in fitting.values() for each in best]:
                left, first = list(dict.fromkeys(found)), first or next(clue for clue in fitting if fitting[clue])
            elif kind == POD:
                return None
        return _suspects(_restarting(left) or left, first, is_sure=True) if first else None

    def _by_hint(self, clues: list[Clue]) -> Suspects | None:
        if not clues:
            return None
        clue = clues[0]
        if clue.kind != POD and self._names_another_product(clue):
            return Suspects((), clue)
        likely = _best(self._all, clue, HINTED)
        # If the files hold only one product, the user means that one.
        if not likely and len(products(each.controller.subject for each in self._all)) == 1:
            likely = [each for each in self._all if not each.is_ruled_out_by(clue)]
        return _suspects(_restarting(likely) or likely, clue)

    def _says_whose(self, clue: Clue) -> bool:
        """Most Go packages in a stack are libraries."""
        if clue.kind != PACKAGE:
            return True
        repository = clue.name.split("/")[1 if clue.name.startswith("sigs.") else 2]
        return matches("tellingName", repository) or bool(self._catalogue.product(repository))

    def _names_another_product(self, clue: Clue) -> bool:
        found = phrases(clue.name) | phrases(clue.service)
        in_view = products(each.controller.subject for each in self._all)
        named = {phrase for phrase in found if telling_words(phrase) and self._catalogue.product(phrase)}
        return bool(named) and not named & in_view

    def _guessed(self) -> Suspects:
        if mentioned := self._most_mentioned():
            return _suspects(_restarting(mentioned) or mentioned)
        if restarting := _restarting(self._all):
            return _suspects(restarting)._replace(is_by_restarts=True)
        return _suspects(self._all)._replace(is_anyone=True)

    def _most_mentioned(self) -> list[Names]:
        """A deployer's log names what it deploys, so only a name that outnumbers the others counts."""
        lines = [f"-{'-'.join(words(line))}-" for line in list(self._log.pieces)[-_LAST_LINES:]]
        text = "\n".join(lines)
        counts = Counter({name: text.count(f"-{name}-") for name in {n for each in self._all for n in each.phrases}})
        scores = {each: sum(counts[name] for name in each.phrases) for each in self._all}
        most = max(scores.values(), default=0)
        return [each for each in self._all if most and scores[each] == most]


def products(subjects: Iterable[Subject]) -> set[str]:
    return {each.facts.get("product", NOT_APPLICABLE).value or each.heading for each in subjects}


def _best(candidates: list[Names], clue: Clue, least: int) -> list[Names]:
    fits = {each: each.fit(clue) for each in candidates}
    best = max(fits.values(), default=Fit())
    return [each for each in candidates if fits[each] == best and best.grade >= least]


def _restarting(candidates: list[Names]) -> list[Names]:
    return [each for each in candidates if is_restarting(each.controller.subject)]


def is_restarting(subject: Subject) -> bool:
    return all(subject.facts.get(name, NOT_APPLICABLE).value for name in ("observed.restarts", "observed.troubled"))


def _suspects(found: list[Names], clue: Clue | None = None, is_sure: bool = False) -> Suspects:
    return Suspects(tuple(each.controller for each in found), clue, is_sure)
