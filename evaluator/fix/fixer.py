"""Edits in memory and scans again, until nothing more can be cured."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..facts.fact import Fact
from ..rules.judge import Finding
from ..scan import Result
from ..syntax.document import Source
from . import editing
from .splice import Refused

_MAX_ROUNDS = 8


class Change(NamedTuple):
    source: Source
    """As it is on disk."""
    text: str


class Outcome(NamedTuple):
    changes: list[Change]
    cured: list[Finding]
    left: list[tuple[Finding, str]]
    """With the reason."""
    before: Result
    after: Result


def fix(scan: Callable[[Mapping[str, bytes]], Result], may_edit: Callable[[str], bool]) -> Outcome:
    changes: dict[str, Change] = {}
    cured: list[Finding] = []
    before = result = scan({})
    for _ in range(_MAX_ROUNDS):
        touched: set[object] = set()
        left = []
        misplaced = [each.subject.facts for each in result.findings if each.subject.kind == "setting"]
        for finding in result.findings:
            # Two cures for one value were each worked out without the other, so the second waits for the next round.
            slots = {(edit.slot.place, edit.slot.name) for edit in finding.cure.edits}
            if slots & touched:
                continue
            try:
                _wait_for_misplaced_values(finding, misplaced)
                changes |= _cure(finding, changes, may_edit)
            except Refused as reason:
                left.append((finding, str(reason)))
                continue
            cured.append(finding)
            touched |= slots
        if not touched:
            break
        result = scan({path: change.source.encoding.encode(change.text) for path, change in changes.items()})
    return Outcome(list(changes.values()), cured, left, before, result)


def _wait_for_misplaced_values(finding: Finding, misplaced: list[Mapping[str, Fact]]) -> None:
    """The user has already chosen these values, only under the wrong key; ours must not take their place."""
    for facts in misplaced:
        right = facts["setting.right_key"].place
        for place in (edit.slot.place for edit in finding.cure.edits):
            if right and place.document is right.document and place.route[: len(right.route)] == right.route:
                raise Refused(f"move {facts['setting.key'].value} to {facts['setting.right_key'].value} first")


def _cure(finding: Finding, changes: dict[str, Change], may_edit: Callable[[str], bool]) -> dict[str, Change]:
    """All of a finding's edits, or none."""
    if not finding.cure.edits:
        is_about_crds = finding.rule.id.startswith("crd/")
        manual = (
            "CRDs and their versions are never changed for you" if is_about_crds else "its rule has no automatic cure"
        )
        raise Refused(finding.cure.obstacle or manual)
    new: dict[str, Change] = {}
    for edit in finding.cure.edits:
        source = editing.outermost(edit.slot.place.document).source
        if reason := editing.refusal(edit) or ("" if may_edit(source.path) else "the value is in an excluded file"):
            raise Refused(reason)
        change = new.get(source.path) or changes.get(source.path) or Change(source, source.text)
        new[source.path] = change._replace(text=editing.apply(change.text, edit))
    return new
