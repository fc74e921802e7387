"""Edits in memory, scans again, keeps the edits that did no harm, and repeats until nothing more can be cured."""

from collections.abc import Callable

from ..facts.controller.copies import path_of
from ..files.tree import FileTree, Overlay
from ..namedtuples import NamedTuple
from ..rules.judge import Finding
from ..scan import Result
from ..syntax.document import Place
from . import editing
from .drafts import Change, Drafts, address_of
from .proof import harm_done, new_errors
from .spared import GENERATED, why_spared
from .splice import Refused

_MOST_ATTEMPTS = 40
Scan = Callable[[FileTree], list[Result]]
"""The scan whose findings are to be cured, and then any wider one that shows what else an edit would change."""


class Outcome(NamedTuple):
    changes: dict[str, Change]
    """By the path without links."""
    edited: list[Finding]
    left: list[tuple[Finding, str]]
    """With the reason."""
    before: Result
    after: Result


class Fixer:
    def __init__(self, scan: Scan, tree: FileTree, may_edit: Callable[[str], bool]) -> None:
        self._scan = scan
        self._tree = tree
        self._may_edit = may_edit
        self._changes: dict[str, Change] = {}
        self._refused: dict[object, str] = {}
        self._copies: set[str] = set()

    def fix(self) -> Outcome:
        first = results = self._scanned(self._tree)
        edited: list[Finding] = []
        waiting: set[int] = set()
        for _ in range(_MOST_ATTEMPTS):
            attempted, changes = self._draft(results[0].findings, waiting, self._changes)
            if not attempted and not waiting:
                break
            if not attempted:
                waiting = set()
                continue
            after = self._scan_with(changes)
            # An edit may uncover an error that has a cure of its own, as when it turns election on.
            uncovered = [finding for finding, _ in new_errors(results[0], after[0])]
            further, with_further = self._draft(uncovered, set(), changes)
            if further:
                attempted, changes, after = attempted + further, with_further, self._scan_with(with_further)
            pairs = zip(results, after, strict=True)
            harms = [harm for old, new in pairs for harm in harm_done(old, new, attempted, self._tree)]
            if not harms:
                self._changes, results, waiting = changes, after, set()
                edited += attempted
            # Of several suspects one is tried by itself, and the others wait for their turn.
            for harm in harms:
                suspect, *others = harm.suspects or attempted
                waiting.update(map(id, others))
                if not others:
                    self._refused.setdefault(_identity(suspect), harm.reason)
        standing = _without_pending_deploys(results[0].findings, first[0].findings)
        left = [(each, self._refused.get(_identity(each), "run fix again")) for each in standing]
        return Outcome(self._changes, edited, left, first[0], results[0])

    def _scan_with(self, changes: dict[str, Change]) -> list[Result]:
        contents = {path: change.source.encoding.encode(change.text) for path, change in changes.items()}
        return self._scanned(Overlay(self._tree, contents))

    def _scanned(self, tree: FileTree) -> list[Result]:
        """A copy only shows once it differs from its source, as it does when that is edited."""
        results = self._scan(tree)
        self._copies.update(path_of(each) for result in results for each in result.controllers if each.is_copy)
        return results

    def _draft(
        self, findings: list[Finding], waiting: set[int], so_far: dict[str, Change]
    ) -> tuple[list[Finding], dict[str, Change]]:
        """The findings that can be attempted together, and all changes so far with theirs."""
        drafts, attempted = Drafts(self._tree), []
        touched: set[object] = set()
        misplaced = [each for each in findings if each.subject.kind == "setting"]
        for finding in findings:
            # Two cures for one value were each worked out without the other, so the second waits for the next round.
            slots = {(address_of(edit.slot.place, self._tree), edit.slot.name) for edit in finding.cure.edits}
            if slots & touched or id(finding) in waiting or _identity(finding) in self._refused:
                continue
            try:
                self._check(finding, misplaced)
                drafts.add(finding.cure.edits)
            except Refused as reason:
                self._refused[_identity(finding)] = str(reason)
                continue
            attempted.append(finding)
            touched |= slots
        changes = dict(so_far)
        for path, change in drafts.changes().items():
            changes[path] = Change(changes.get(path, change).source, change.text)
        return attempted, changes

    def _check(self, finding: Finding, misplaced: list[Finding]) -> None:
        """Raises Refused."""
        for path in [edit.slot.place.path for edit in finding.cure.edits] or [finding.location.path]:
            if path and (reason := GENERATED if path in self._copies else why_spared(path, self._tree)):
                raise Refused(reason)
        if not finding.cure.edits:
            manual = "its rule has no automatic cure"
            if finding.rule.id.startswith("crd/"):
                manual = "CRDs and their versions are never changed for you"
            raise Refused(finding.cure.obstacle or manual)
        for edit in finding.cure.edits:
            place = edit.slot.place
            # The user has already chosen these values, only under the wrong key; ours must not take their place.
            for setting in (each.subject for each in misplaced):
                right = setting.fact("setting.right_key")
                is_same_document = right.place and place.document is right.place.document
                if right.place and is_same_document and place.route[: len(right.place.route)] == right.place.route:
                    raise Refused(f"move {setting.fact('setting.key').value} to {right.value} first")
            if reason := editing.refusal(edit):
                raise Refused(reason)
            if not self._may_edit(place.path):
                raise Refused("the value is in an excluded file")


def _without_pending_deploys(after: list[Finding], before: list[Finding]) -> list[Finding]:
    differed = {each.subject.identity for each in before if each.is_about_the_last_deploy}
    return [each for each in after if not each.is_about_the_last_deploy or each.subject.identity in differed]


def _identity(finding: Finding) -> object:
    """The same from one round to the next, though lines move."""
    place = finding.subject.place
    document = place.document.index if isinstance(place, Place) else 0
    return (
        finding.rule.id,
        finding.location.path,
        document,
        finding.subject.identity,
        finding.message,
        finding.cure.text,
    )
