"""Tells the findings that a change brought from those that were there."""

from collections import defaultdict

from ..accept.worse import is_no_worse, values_of
from ..facts.fact import Subject
from ..rules.judge import Finding
from ..scan import Result
from .records import Pairs


def sort_out(before: Result, after: Result, pairs: Pairs) -> tuple[list[Finding], list[Finding], list[Finding]]:
    """Those that were brought, that stand, and that were cured."""
    olds = {
        id(each.after.container): id(each.before.container) for each in pairs.controllers if each.before and each.after
    }

    def key(subject: Subject, owner: int | None) -> object:
        return owner if subject.owner else subject.identity

    earlier = defaultdict(list)
    for finding in before.findings:
        for subject in finding.subjects:
            earlier[finding.rule.id, key(subject, id(subject.owner))].append(finding)
    brought: list[Finding] = []
    standing: list[Finding] = []
    met = set()
    for finding in after.findings:
        rules = (finding.rule.id, *finding.rule.improves_on)
        keys = [key(subject, olds.get(id(subject.owner))) for subject in finding.subjects]
        rivals = [[old for rule in rules for old in earlier[rule, each]] for each in keys]
        met |= {id(old) for each in rivals for old in each}
        stands = all(any(is_no_worse(finding, values_of(old)) for old in each) for each in rivals)
        (standing if stands else brought).append(finding)
    return brought, standing, [each for each in before.findings if id(each) not in met]
