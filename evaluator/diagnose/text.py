"""A diagnosis as text."""

from collections.abc import Iterator

from ..facts.fact import Subject
from ..report.causes import grouped, name_of, ranked
from ..report.findings import finding_lines
from ..report.style import Style, count, printable, some
from ..rules.judge import Finding
from ..rules.rule import LEVELS, OBSERVED
from ..scan import Result
from .causes import Diagnosis
from .clues import POD, WEBHOOK
from .suspects import Suspects, is_restarting, products
from .symptoms import Sightings

_MOST_PRODUCTS = 3
_MOST_SUSPECTS = 5
_OF_CHANGES = ("bump", "cut")
_SAY_WHOSE = "`kubectl logs --prefix` puts the pod's name on each line, and --observed shows which controller restarts."


def symptom_lines(seen: Sightings, style: Style) -> Iterator[str]:
    yield style.paint("Symptoms", "bold")
    for number, text in sorted({each[0].line: each[0].text for each in reversed(seen.values())}.items()):
        yield f"  line {number}: {printable(text)[: (style.width or 160) - 9 - len(str(number))].strip()}"
    yield ""


def diagnosis_lines(diagnosis: Diagnosis, has_symptoms: bool, style: Style) -> Iterator[str]:
    if has_symptoms or diagnosis.observed:
        yield from _whose(diagnosis, style)
    if diagnosis.explaining:
        yield from _section("Findings that would explain it", diagnosis.explaining, style)
    if diagnosis.possible:
        yield from _possible(diagnosis.possible, style)
    if diagnosis.observed:
        yield from _section("What the cluster shows", diagnosis.observed, style)


def _section(heading: str, findings: list[Finding], style: Style) -> list[str]:
    return [style.paint(heading, "bold"), "", *finding_lines(findings, style)]


def _whose(diagnosis: Diagnosis, style: Style) -> Iterator[str]:
    told = sorted((each for each in diagnosis.suspects if not each.is_anyone), key=lambda each: not each.controllers)
    for suspects in told[:_MOST_SUSPECTS]:
        subjects = [each.subject for each in suspects.controllers]
        restarts = [_restarts(each) for each in subjects if is_restarting(each)][:_MOST_SUSPECTS]
        yield style.wrap(" ".join([_sentence(suspects, style), *restarts]))
    if len(told) > _MOST_SUSPECTS:
        yield f"It names {len(told) - _MOST_SUSPECTS:,} more."
    if told:
        yield ""


def _sentence(suspects: Suspects, style: Style) -> str:
    clue = suspects.clue
    if not suspects.controllers:
        assert clue
        if clue.kind == POD:
            return f"The log is about {clue.name}, which is no controller in view."
        return f"The log names {clue}, which matches no controller in view."
    names = some((each.subject.heading for each in suspects.controllers), style.room)
    if clue and clue.kind == WEBHOOK:
        return f"The log names {clue}, which {'is' if suspects.is_sure else 'may be'} served by {names}."
    if clue:
        return f"The log {'is' if suspects.is_sure else 'may be'} about {names}, going by {clue}."
    if suspects.is_by_restarts:
        return f"The log does not say whose it is, so this is about what restarts in the exports: {names}."
    return f"The log may be about {names}, which it mentions."


def _restarts(subject: Subject) -> str:
    workload, restarts, ending = (subject.fact(f"observed.{name}").value for name in ("workload", "restarts", "ending"))
    return f"{workload} has {count(restarts, 'restart')}" + (f", and last ended as {ending}." if ending else ".")


def _possible(findings: list[Finding], style: Style) -> Iterator[str]:
    """Among many controllers, a value under a threshold points to none. A proven fault still does."""
    proven = [each for each in findings if each.basis == "proof" and each.subject.kind != "setting"]
    told = next(group for group in (findings, proven, []) if len(products(f.subject for f in group)) <= _MOST_PRODUCTS)
    if told:
        yield from _section("Findings that could explain it, since the log does not say whose it is", told, style)
    if rest := [each for each in findings if not any(each is other for other in told)]:
        yield style.wrap(f"The log does not say whose it is, and it would fit many controllers. {_SAY_WHOSE}")
        for group in grouped(ranked(rest), lambda each: each.rule):
            yield style.wrap(f"{group[0].rule.id}: {some(map(name_of, group), style.room)}", "  ")
        yield ""


def likely_causes(seen: Sightings, result: Result | None, style: Style) -> Iterator[str]:
    """For when no finding explains the log. Without a result, no files were given."""
    rules = sorted(seen, key=lambda rule: -LEVELS.index(rule.severity))
    has_exports = bool(result and any("observed.workload" in each.subject.facts for each in result.controllers))
    unchecked = {
        "Only an export of the cluster shows these; add --observed": [
            rule for rule in rules if rule.usual_basis == OBSERVED and not has_exports
        ],
        "Only a change shows these; run scan --since": [rule for rule in rules if rule.subject in _OF_CHANGES],
    }
    checked = [rule for rule in rules if not any(rule in each for each in unchecked.values())]
    if result:
        yield style.wrap(f"Nothing in the files explains it ({count(len(result.controllers), 'controller')} checked).")
        yield ""
    for heading, listed in {"What was looked for" if result else "Likely causes": checked, **unchecked}.items():
        if listed:
            yield style.paint(heading, "bold")
            yield from (*(style.wrap(f"{rule.id}: {rule.title}", "  ") for rule in listed), "")
    if not result:
        yield from (style.wrap("Add the controller's manifests or values as PATH to see which of these apply."), "")


def blind_spots(seen: Sightings, findings: list[Finding], style: Style) -> Iterator[str]:
    """Those of a rule for exports only matter once it has found something."""
    found = {each.rule for each in findings}
    rules = (rule for rule in seen if rule.cannot_see and (rule.usual_basis != OBSERVED or rule in found))
    if spots := dict.fromkeys(" ".join(rule.cannot_see.split()) for rule in rules):
        yield style.paint("What a static check cannot see", "bold")
        yield from (style.wrap(spot, "    ").replace("    ", "  - ", 1) for spot in spots)
