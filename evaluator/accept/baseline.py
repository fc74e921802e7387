"""The baseline: today's findings, recorded so that only new ones fail."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from ..files.paths import joined, relative_to
from ..rules.judge import Finding
from ..rules.rule import LEVELS
from ..syntax import datafile
from ..syntax.document import Place
from .ignores import Stale
from .worse import is_no_worse, values_of

FILE_NAME = ".opvitals-baseline.yaml"
Entry = dict[str, Any]


def key_of(entry: Entry) -> tuple[str, str, str]:
    return entry["rule"], entry["path"], entry["subject"]


class Baseline:
    def __init__(self, path: str, must_exist: bool) -> None:
        self.path = path
        self.document = datafile.read(path, "baseline") if must_exist or datafile.exists(path) else None
        self.entries: list[Entry] = self.document.data["findings"] if self.document else []
        self._by_key: dict[tuple[str, str, str], list[int]] = defaultdict(list)
        self._matched: set[int] = set()
        """Entries whose finding is still there, even if it got worse."""
        for index, entry in enumerate(self.entries):
            self._by_key[key_of(entry)].append(index)

    def file_of(self, entry: Entry) -> str:
        return joined(os.path.dirname(self.path), os.fsdecode(entry["path"].encode(errors="replace")))

    def _stored(self, path: str) -> str:
        """In UTF-8, whatever the locale took its bytes for."""
        return os.fsencode(relative_to(path, os.path.dirname(self.path))).decode(errors="replace")

    def entry_for(self, finding: Finding) -> Entry:
        path, subject = self._stored(finding.location.path), finding.identity
        values = values_of(finding)
        entry = {"rule": finding.rule.id, "path": path, "subject": subject, "level": _stated_level(finding)}
        return {**entry, "values": values} if values else entry

    def accepted(self, findings: list[Finding]) -> list[Finding]:
        """Each entry accepts one finding of its own, and any that is only what remains of it after an improvement."""
        if not self.entries:
            return []
        unused = {key: list(indexes) for key, indexes in self._by_key.items()}
        accepted = []
        for finding in findings:
            entry = self.entry_for(finding)
            candidates = unused.get(key_of(entry), [])
            matches = [index for index in candidates if _is_no_worse(finding, self.entries[index])]
            if matches:
                best = min(matches, key=lambda index: self.entries[index].get("values") != entry.get("values"))
                candidates.remove(best)
                matches = [best]
            matches = matches or self.improved_on(finding)
            self._matched.update(matches or candidates)
            if matches:
                accepted.append(finding)
        return accepted

    def improved_on(self, finding: Finding) -> list[int]:
        """The entries that the finding is a milder form of: under another rule, or in another layer's file."""
        own = key_of(self.entry_for(finding))
        homes = sorted((self._stored(path), finding.subject.identity_at(path)) for path in finding.subject.files)
        rules = (finding.rule.id, *finding.rule.improves_on)
        keys = ((rule, path, identity) for rule in rules for path, identity in homes)
        indexes = (index for key in keys if key != own for index in self._by_key.get(key, ()))
        return [index for index in indexes if _is_no_worse(finding, self.entries[index])]

    def stale(self, was_scanned: Callable[[str], bool]) -> Iterator[Stale]:
        for index, entry in enumerate(self.entries):
            if self.document and index not in self._matched and was_scanned(self.file_of(entry)):
                cause = f"The baseline's entry for {entry['rule']} in {entry['path']} no longer matches."
                yield Stale(f"{cause} Run `opvitals baseline`.", Place(self.document, ("findings", index)))


def _stated_level(finding: Finding) -> str:
    """So that neither --pedantic nor new evidence makes an accepted finding seem worse."""
    return finding.lowered_from or finding.level


def _is_no_worse(finding: Finding, entry: Entry) -> bool:
    rule = finding.rule
    if entry["rule"] == rule.id and LEVELS.index(finding.level) > LEVELS.index(entry["level"]):
        # A chart that gains a value for the setting turns its note into a warning, and nothing has got worse.
        is_now_in_reach = finding.level == rule.severity == "warning" and rule.fix and not rule.has_configured_level
        if not is_now_in_reach or "note" in rule.levels:
            return False
    return is_no_worse(finding, entry.get("values", {}))
