"""The run loop: every rule on every subject of its kind, with three outcomes."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..facts.fact import Fact, Subject
from ..syntax.document import Location, Place
from ..tree.expression import Undecided, is_true
from .cure import Cure, cure_for
from .evaluation import Scope
from .rule import Rule


class Finding(NamedTuple):
    rule: Rule
    level: str
    subject: Subject
    location: Location
    message: str
    cure: Cure
    related: tuple[Location, ...]
    measures: dict[str, Any]
    """The values that a baseline remembers, to tell when a finding gets worse."""


class Doubt(NamedTuple):
    """A check that could not be decided."""

    rule_id: str
    name: str
    place: Place | Location
    reason: str


class Verdicts(NamedTuple):
    findings: list[Finding]
    undecided: list[Doubt]
    passed: int


def locate(place: Place | Location) -> Location:
    return place if isinstance(place, Location) else place.locate()


def judge(rules: list[Rule], subjects: Iterable[Subject]) -> Verdicts:
    """Subjects that share a cause, such as one base in ten clusters, give one finding."""
    by_kind = defaultdict(list)
    for rule in rules:
        by_kind[rule.subject].append(rule)
    findings: dict[object, Finding] = {}
    undecided: dict[Doubt, None] = {}
    passed = 0
    for subject in subjects:
        waived = subject.tuning.get("waive", {})
        for rule in by_kind[subject.kind]:
            if rule.id in waived:
                continue
            scope = Scope(rule, subject)
            try:
                if is_true(scope.evaluate(rule.when)):
                    finding = _finding(scope)
                    findings.setdefault((rule.id, finding.location, finding.message), finding)
                else:
                    passed += 1
            except Undecided as reason:
                unknown = [fact for fact in scope.read.values() if fact.unknown]
                undecided[Doubt(rule.id, subject.heading, _place(unknown, subject), str(reason))] = None
    return Verdicts(list(findings.values()), list(undecided), passed)


def _place(facts: list[Fact], subject: Subject) -> Place | Location:
    return next((fact.place for fact in facts if fact.place and fact.place.path), subject.place)


def _finding(scope: Scope) -> Finding:
    rule, subject = scope.rule, scope.subject
    at = {name: scope.fact(name) for name in scope.chosen(rule.at)}
    location = locate(_place(list(at.values()), subject))
    advice = subject.tuning.get("advice", {}).get(rule.id, "")
    message = " ".join([scope.words(rule.message), *advice.split()])
    places = [fact.place for fact in scope.read.values() if fact.place and fact.place.path and fact.place.span()]
    others = {(each.path, each.line): each for each in map(locate, places)}
    others.pop((location.path, location.line), None)
    level = next((level for level, when in reversed(rule.levels.items()) if scope.holds(when)), rule.severity)
    cure = cure_for(scope, location.path)
    level = "note" if cure.out_of_reach and level == "warning" else level
    named = [choice.text for choice in rule.at]
    measures = {name: scope.fact(name).value for name in (*named, *rule.measures)}
    return Finding(rule, level, subject, location, message, cure, tuple(others.values()), measures)
