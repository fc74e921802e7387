"""Sorts the findings into those that a change brought, those that stand, and those that it cured."""

from collections.abc import Iterator

from ..accept.worse import at_fault
from ..facts.fact import Subject
from ..rules.evaluation import Evaluation, shown
from ..rules.judge import Finding
from ..rules.load import ALWAYS_ON
from ..rules.rule import BASES
from ..scan import Result
from ..tree.node import KUBERNETES
from .blame import Blame
from .cuts import CUT, is_a_budget
from .records import NEW, UNCHANGED, WORSE

_BASIS = "change"


def with_states(after: Result, blame: Blame) -> list[tuple[Finding, str]]:
    """Today's findings in their order, each with what the change did to it."""
    judged = []
    for finding in after.findings:
        verdicts = [(blame.verdict(finding, subject), subject) for subject in finding.subjects]
        states = {state for state, _ in verdicts}
        if states != {UNCHANGED}:
            blamed = [subject for state, subject in verdicts if state != UNCHANGED]
            judged.append((_on_the_change(finding, blamed, after, blame), NEW if NEW in states else WORSE))
        elif blame.is_own(finding.subject):
            judged.append((finding, UNCHANGED))
    brought = [finding for finding, state in judged if state != UNCHANGED]
    brought = [each for each in brought if each.level != "note" or each.rule.has_configured_level]
    repeated = set(map(id, _repeated_cuts(brought, after.suppressed)))
    return [(finding, state) for finding, state in judged if id(finding) not in repeated]


def _on_the_change(finding: Finding, blamed: list[Subject], after: Result, blame: Blame) -> Finding:
    """A value that the change lowered earns a warning, whoever chose it."""
    if BASES.index(finding.basis) <= BASES.index(_BASIS):
        return finding
    misses = after.found.reach.misses
    deployed = (each for each in blamed if not each.is_switched_off and not misses(each.deploying_files))
    for subject in deployed:
        earlier = blame.counterparts.earlier_self(subject)
        if earlier and (words := _what_it_did(finding._replace(subjects=[subject]), earlier.subject)):
            level, message = finding.lowered_from or finding.level, f"{finding.message} {words}"
            return finding._replace(basis=_BASIS, level=level, lowered_from="", message=message)
    return finding


def _what_it_did(finding: Finding, earlier: Subject) -> str:
    for name in at_fault(finding):
        old, new = earlier.facts.get(name), finding.subject.facts.get(name)
        if not old or not new or old.unknown or new.unknown or type(new.value) is bool:
            continue
        if name.startswith("limits.") and not old.value and new.value:
            return "This change adds the limit."
        # A request that only followed its limit was nobody's choice.
        if type(old.value) not in (int, float) or (name.startswith("requests.") and old.origin == KUBERNETES):
            continue
        was = shown(old.value, Evaluation(finding.rule, earlier).unit(name))
        if new.value is None:
            return f"This change removes the {was} that it had."
        if new.value < old.value:
            return f"This change lowers it from {was}."
    return ""


def _repeated_cuts(brought: list[Finding], accepted: list[Finding]) -> Iterator[Finding]:
    """A cut that also takes the value under a threshold is one finding, and is accepted with that one."""
    cuts = [each for each in brought if each.subject.kind == CUT]
    others = [each for each in (*brought, *accepted) if cuts and each.subject.kind != CUT]
    told: set[object] = set()
    for finding in others:
        told |= {(id(each.owner), what) for each in finding.subjects for what in (*at_fault(finding), finding.location)}
    for finding in sorted(cuts, key=lambda each: is_a_budget(each.subject)):
        owners, setting = [id(each.owner) for each in finding.subjects], finding.subject.fact("cut.setting").value
        # One edit of a probe may cut several budgets.
        ways = (setting, finding.location) if is_a_budget(finding.subject) else (setting,)
        if all(any((owner, way) in told for way in ways) for owner in owners):
            yield finding
        told |= {(owner, finding.location) for owner in owners}


def cured(before: Result, after: Result, blame: Blame) -> list[Finding]:
    """What has only gone out of sight is not cured."""
    remaining: set[object] = set()
    for finding in (*after.findings, *after.suppressed):
        if finding.subject.kind == "input":
            olds = [each.subject for each in blame.problems.of(finding)]
        else:
            olds = [old for subject in finding.subjects for old in blame.counterparts.of(subject)]
        remaining |= {(rule, id(old)) for rule in (finding.rule.id, *finding.rule.improves_on) for old in olds}
    doubts = {(each.rule_id, each.name) for each in after.undecided}
    broken = {each.location.path for each in after.findings if each.rule.id == ALWAYS_ON}
    return [
        finding
        for finding in before.findings
        if (finding.rule.id, finding.subject.heading) not in doubts and broken.isdisjoint(finding.subject.files)
        if all((finding.rule.id, id(subject)) not in remaining for subject in finding.subjects)
    ]
