"""The stage that runs every rule on every subject of its kind."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from ..facts.fact import Fact, Subject
from ..knowledge.expression import Undecided, is_true
from ..namedtuples import NamedTuple
from ..syntax.document import Location, Place, locate
from .cure import Cure, cure_for
from .evaluation import Evaluation
from .rule import OBSERVED, Rule


class Finding(NamedTuple):
    rule: Rule
    level: str
    subjects: list[Subject]
    """All that share the cause, such as one base in ten clusters."""
    location: Location
    message: str
    cure: Cure
    related: tuple[Location, ...]
    measures: dict[str, Any]
    """The values that a baseline remembers, to tell when a finding gets worse."""
    ordinal: int = 1
    """Tells it from other findings of its rule and subject in its file."""
    basis: str = "proof"
    lowered_from: str = ""
    """The level that its rule states, if its basis does not earn that."""

    @property
    def key(self) -> tuple[str, Location, str]:
        """Subjects that agree in these share one finding."""
        return self.rule.id, self.location, self.message

    @property
    def subject(self) -> Subject:
        return self.subjects[0]

    @property
    def identity(self) -> str:
        """That of its subject, as fingerprints and baselines have it."""
        return self.subject.identity_at(self.location.path)

    @property
    def is_about_the_last_deploy(self) -> bool:
        """The cluster is bound to differ from an edit that is not deployed yet, which is no fault of the edit."""
        return "observed.differs" in self.measures


class Doubt(NamedTuple):
    """A check that could not be decided."""

    rule_id: str
    name: str
    place: Place | Location
    reason: str
    files: frozenset[str] = frozenset()
    """Those of its subject."""


class Verdicts(NamedTuple):
    findings: list[Finding]
    undecided: list[Doubt]
    passed: int
    """Without the checks that did not apply."""


def judge(rules: list[Rule], subjects: Iterable[Subject]) -> Verdicts:
    by_kind = defaultdict(list)
    for rule in rules:
        by_kind[rule.subject].append(rule)
    findings: dict[object, Finding] = {}
    undecided: dict[object, Doubt] = {}
    passed = 0
    for subject in subjects:
        for rule in by_kind[subject.kind]:
            if rule.id in subject.tuning.waive:
                continue
            evaluation = Evaluation(rule, subject)
            try:
                fails = is_true(evaluation.evaluate(rule.when))
            except Undecided as reason:
                unknown = [fact for fact in evaluation.read.values() if fact.unknown]
                if not subject.is_switched_off and not _is_superseded(rule, subject):
                    doubt = Doubt(rule.id, subject.heading, _place(unknown, subject), str(reason), subject.files)
                    _keep(doubt, undecided)
                continue
            if not fails and evaluation.last_applied:
                passed += 1
            elif fails and not _is_superseded(rule, subject):
                _add(evaluation, findings)
    return Verdicts(list(findings.values()), list(undecided.values()), passed)


def _keep(doubt: Doubt, undecided: dict[object, Doubt]) -> None:
    """Subjects that share a doubt, such as one base in ten clusters, have it once."""
    key = (doubt.rule_id, doubt.name, doubt.place, doubt.reason)
    undecided[key] = doubt._replace(files=doubt.files | undecided[key].files) if key in undecided else doubt


def _is_superseded(rule: Rule, subject: Subject) -> bool:
    return any(Evaluation(other, subject).holds(other.when) for other in rule.superseders)


def _place(facts: list[Fact], subject: Subject) -> Place | Location:
    return next((fact.place for fact in facts if fact.place and fact.place.path), subject.place)


def _add(evaluation: Evaluation, findings: dict[object, Finding]) -> None:
    rule, subject = evaluation.rule, evaluation.subject
    location = locate(_place([_fact(evaluation, name) for name in evaluation.chosen(rule.at)], subject))
    message = " ".join([evaluation.words(rule.message), *subject.tuning.advice.get(rule.id, "").split()])
    key = (rule.id, location, message)
    if key in findings:
        findings[key].subjects.append(subject)
    else:
        findings[key] = _finding(evaluation, location, message)


def _fact(evaluation: Evaluation, name: str) -> Fact:
    try:
        return evaluation.fact(name)
    except Undecided as reason:
        return Fact(unknown=str(reason))


def _measured(evaluation: Evaluation) -> Iterator[str]:
    """A text that only sometimes gives the finding's line says nothing about how bad the finding is."""
    for choice in evaluation.rule.at:
        if not choice.when or not isinstance(_fact(evaluation, choice.text).value, str):
            yield choice.text
    yield from evaluation.rule.measures


def _finding(evaluation: Evaluation, location: Location, message: str) -> Finding:
    rule = evaluation.rule
    places = [fact.place for fact in evaluation.read.values() if fact.place and fact.place.path and fact.place.span()]
    others = {(each.path, each.line): each for each in map(locate, places)}
    others.pop((location.path, location.line), None)
    level = next((level for level, when in reversed(rule.levels.items()) if evaluation.holds(when)), rule.severity)
    cure = cure_for(evaluation, location.path)
    basis = evaluation.chosen(rule.basis)[0]
    return Finding(
        rule=rule,
        level="note" if cure.out_of_reach and level == "warning" and basis != OBSERVED else level,
        subjects=[evaluation.subject],
        location=location,
        message=message,
        cure=cure,
        related=tuple(others.values()),
        measures={name: _fact(evaluation, name).value for name in _measured(evaluation)},
        basis=basis,
    )
