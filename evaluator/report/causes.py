"""The order in which people are told of findings, and which findings they are told of together."""

from collections.abc import Callable, Hashable, Iterable

from ..rules.judge import Finding
from ..rules.rule import BASES, LEVELS, OBSERVED

Cause = list[Finding]
"""The first is explained, and the others are listed under it."""


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (-LEVELS.index(finding.level), BASES.index(finding.basis)))


def grouped(findings: Iterable[Finding], key: Callable[[Finding], Hashable]) -> list[list[Finding]]:
    groups: dict[Hashable, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(key(finding), []).append(finding)
    return list(groups.values())


def name_of(finding: Finding) -> str:
    name = finding.subject.facts.get("name")
    return str(name.value) if name and name.value else finding.subject.heading


def same_words(finding: Finding) -> Hashable:
    """The same is said of each, but for its name."""
    return finding.rule.id, finding.level, finding.basis, finding.message.replace(name_of(finding), "", 1)


def same_rule(finding: Finding) -> Hashable:
    """For a long report. What the cluster shows is different for each, and so is its cure."""
    if finding.level == "error" or finding.basis == OBSERVED:
        return same_words(finding)
    return finding.rule.id, finding.level, finding.basis


def notes_by_rule(findings: Iterable[Finding]) -> list[list[Finding]]:
    """The most frequent first."""
    notes = (finding for finding in findings if finding.level == "note")
    return sorted(grouped(notes, lambda finding: finding.rule.id), key=lambda group: -len(group))


def told_in_full(findings: list[Finding], verbose: bool) -> list[Finding]:
    """Notes are only counted, unless there is nothing else to tell."""
    if verbose or len(grouped(findings, same_words)) == 1:
        return ranked(findings)
    return ranked(finding for finding in findings if finding.level != "note")
