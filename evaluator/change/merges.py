"""A commit with several parents."""

from ..rules.judge import Finding
from .records import Change


def also_new_to(other: Change, change: Change) -> Change:
    """A merge brings only what none of its parents had."""
    theirs = {(each.rule.id, each.location) for each in other.brought}
    brought = [each for each in change.brought if (each.rule.id, each.location) in theirs]
    is_brought = set(map(id, brought))
    # A cut that one parent made is no finding of the working tree's.
    own = set(map(id, change.after.subjects))
    findings = [each for each in change.after.findings if id(each) in is_brought or _is_own(each, own)]
    gaps = {(each.kind, each.name) for each in other.gaps}
    doubts = {(each.rule_id, each.name) for each in other.doubts}
    return change._replace(
        after=change.after._replace(findings=findings),
        brought=brought,
        standing=[each for each in findings if id(each) not in is_brought],
        worsened=[each for each in change.worsened if id(each) in is_brought],
        gaps=[each for each in change.gaps if (each.kind, each.name) in gaps],
        doubts=[each for each in change.doubts if (each.rule_id, each.name) in doubts],
    )


def _is_own(finding: Finding, own: set[int]) -> bool:
    return finding.subject.kind == "input" or id(finding.subject) in own
