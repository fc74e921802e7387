"""Chooses the findings that would explain a log."""

from ..facts.fact import Subject
from ..namedtuples import NamedTuple
from ..rules.judge import Finding
from ..rules.rule import OBSERVED
from ..scan import Result
from .suspects import Lineup, Suspects, is_restarting
from .symptoms import Sightings
from .topics import Topic, brings, cannot_have_written, is_about, is_served_all_the_same, names_something_else, topic_in

_OF_VALUES = ("release", "retired", "setting")


class Diagnosis(NamedTuple):
    suspects: list[Suspects]
    """Of the lines with symptoms, or else of the log."""
    explaining: list[Finding]
    possible: list[Finding]
    """Those that only fit because the log does not say whose it is."""
    observed: list[Finding]
    """What the exports show of the suspects besides."""

    @property
    def findings(self) -> list[Finding]:
        return [*self.explaining, *self.possible, *self.observed]


class _Line(NamedTuple):
    text: str
    suspects: Suspects
    topic: Topic | None


def diagnose(seen: Sightings, result: Result, lineup: Lineup) -> Diagnosis:
    texts = dict.fromkeys(each.whole for sightings in seen.values() for each in sightings)
    lines = {text: _Line(text, lineup.of_line(text), topic_in(text)) for text in texts}
    suspects = _distinct([line.suspects for line in lines.values()] or [lineup.of_log])
    diagnosis = Diagnosis(suspects, [], [], [])
    # An accepted finding can still be the cause.
    for finding in (*result.findings, *result.suppressed):
        shown = [lines[each.whole] for each in seen.get(finding.rule, ())]
        if _is_of_crds(finding.subject):
            shown = [line for line in shown if line.topic] or shown
        fitting = [(line, each) for line in shown for each in finding.subjects if _fits(line, finding, each, result)]
        if fitting:
            is_tied = any(not line.suspects.are_many or _is_by_topic(line, each) for line, each in fitting)
            (diagnosis.explaining if is_tied else diagnosis.possible).append(_of(finding, [s for _, s in fitting]))
        elif finding.basis == OBSERVED and finding.level != "note":
            named = [each for each in finding.subjects if any(found.include(each) for found in suspects)]
            if restarting := list(filter(is_restarting, named)):
                diagnosis.observed.append(_of(finding, restarting))
    return diagnosis


def _distinct(suspects: list[Suspects]) -> list[Suspects]:
    found: dict[object, Suspects] = {}
    for each in suspects:
        found.setdefault(tuple(map(id, each.controllers)) or each.clue, each)
    return list(found.values())


def _is_of_crds(subject: Subject) -> bool:
    """Its findings show in the log of whatever applies or reads the CRD."""
    return subject.kind == "installation" or (subject.owner is None and subject.kind not in _OF_VALUES)


def _is_by_topic(line: _Line, subject: Subject) -> bool:
    return bool(line.topic) and _is_of_crds(subject)


def _fits(line: _Line, finding: Finding, subject: Subject, result: Result) -> bool:
    if names_something_else(line.text, subject):
        return False
    is_in_doubt = not line.suspects.is_sure and len(line.suspects.controllers) > 1
    if is_in_doubt and subject.kind == "controller" and cannot_have_written(line.text, subject):
        return False
    if not line.topic or not _is_of_crds(subject):
        return line.suspects.include(subject) or (subject.kind == "field" and "field" in line.text)
    controller = next((each for each in result.controllers if each.subject.owner is subject.owner), None)
    if not controller:
        return is_about(line.topic, subject)
    if "crds.release" in finding.measures and is_served_all_the_same(line.text, controller, subject):
        return False
    is_its_own = brings(controller, line.topic)
    if is_its_own:
        return True
    if is_about(line.topic, subject):
        # Many use another project's CRD, and only one of them wrote the log.
        return line.suspects.include(subject) or not line.suspects.is_sure
    return is_its_own is None and not line.suspects.are_many and line.suspects.include(subject)


def _of(finding: Finding, subjects: list[Subject]) -> Finding:
    """Without the others that share it, and without the advice to do what the reader has just done."""
    sentences = finding.cure.text.split(". ")
    cure = ". ".join(each for each in sentences if "opvitals diagnose" not in each)
    distinct = list({id(each): each for each in subjects}.values())
    return finding._replace(subjects=distinct, cure=finding.cure._replace(text=cure))
