"""Whether a change brought a finding. The rule is put to the old revision's subject, and the values are compared."""

from collections.abc import Hashable
from typing import Any

from ..accept.worse import is_no_worse, values_of
from ..facts.fact import Subject
from ..knowledge.expression import Undecided, is_true
from ..knowledge.versions import parse_version
from ..rules.evaluation import Evaluation
from ..rules.judge import Finding
from ..rules.load import ALWAYS_ON, Pack
from ..rules.rule import Rule
from ..scan import Result
from .counterparts import Counterparts, Forerunners
from .records import NEW, UNCHANGED, WORSE, Earlier, Pairs
from .unseen import Unseen


class Blame:
    def __init__(self, earlier: Earlier, after: Result, pairs: Pairs, pack: Pack) -> None:
        before = earlier.result
        self._earlier = earlier
        self._after = after
        self._rules = pack.known
        self._own = set(map(id, after.subjects))
        self._unseen = Unseen(earlier, after, pairs)
        self.counterparts = Counterparts(before.seen, after.seen, pairs, earlier.tree)
        self.problems = Forerunners(_problems(before), _problems(after), _told, earlier.tree)

    def is_own(self, subject: Subject) -> bool:
        """Whether a plain scan has it too. The others are made from both revisions, so their findings never stand."""
        return subject.kind == "input" or id(subject) in self._own

    def verdict(self, finding: Finding, subject: Subject) -> str:
        """NEW, WORSE or UNCHANGED, for one of the finding's subjects."""
        if subject.kind == "input":
            return self._on_input(finding)
        if finding.is_about_the_last_deploy:
            return UNCHANGED
        if self._unseen.was_misread(subject):
            return NEW if self.is_own(subject) and self._unseen.wrote(finding.location) else UNCHANGED
        if not self.is_own(subject):
            return NEW
        finding, verdict = finding._replace(subjects=[subject]), NEW
        for old in self.counterparts.of(subject):
            if self._may_have_had(finding.rule, old) and not self._is_put_to_work(old, subject):
                if is_no_worse(finding, _recorded(finding, old)):
                    return UNCHANGED
                verdict = WORSE
        if self.counterparts.earlier_self(subject):
            return verdict
        controller = self.counterparts.controller_of(subject)
        if finding.basis != "proof" and self._unseen.came_with_a_bump(controller):
            return UNCHANGED
        return UNCHANGED if self._unseen.may_have_held(subject, controller) else NEW

    def _on_input(self, finding: Finding) -> str:
        """A file that was edited and is still unreadable holds a change that nobody has judged."""
        path, earlier = finding.location.path, self._earlier
        if finding.rule.id == ALWAYS_ON and path in earlier.files and path not in earlier.moved:
            return NEW
        return UNCHANGED if self.problems.of(finding) else NEW

    def _may_have_had(self, rule: Rule, old: Subject) -> bool:
        """That finding, or a graver one of which it is what remains."""
        for each in (rule, *(self._rules[id] for id in rule.improves_on)):
            try:
                if each.id not in old.tuning.waive and is_true(Evaluation(each, old).evaluate(each.when)):
                    return True
            except Undecided:
                return True
        return False

    def _is_put_to_work(self, old: Subject, new: Subject) -> bool:
        """Whether the change deploys what nothing deployed."""
        if old.is_switched_off:
            return not new.is_switched_off
        before, after = old.deploying_files, new.deploying_files
        was_idle = self._earlier.result.found.reach.misses(before)
        return was_idle and after > before and not self._after.found.reach.misses(after)


def _recorded(finding: Finding, old: Subject) -> dict[str, Any]:
    """The finding's values in the old revision, as far as they were known."""
    evaluation, recorded = Evaluation(finding.rule, old), {}
    for name in values_of(finding):
        try:
            fact = evaluation.fact(name)
        except Undecided:
            continue
        if not fact.unknown:
            recorded[name] = fact.value
    if "version" in recorded and not _widens_a_skew(finding.subject, recorded["version"]):
        del recorded["version"]
    return recorded


def _widens_a_skew(subject: Subject, was: str | None) -> bool:
    """Otherwise a version only gives a finding its line, and a bump leaves the finding as it was."""
    older = subject.facts.get("crds.older")
    old, new = parse_version(was or ""), parse_version(subject.fact("version").value or "")
    return bool(older and older.value and old and new and new[:2] > old[:2])


def _problems(result: Result) -> list[Finding]:
    return [each for each in (*result.findings, *result.suppressed) if each.subject.kind == "input"]


def _told(problem: Finding) -> tuple[Hashable, str]:
    """The wording of a broken reference has paths in it, which a move changes."""
    is_unreadable = problem.rule.id == ALWAYS_ON
    return (problem.rule.id, "" if is_unreadable else problem.location.text.strip()), problem.location.path
