"""The baseline: today's findings, recorded so that only new ones fail."""

import io
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from ..rules.judge import Finding
from ..rules.rule import LEVELS
from ..syntax import datafile
from ..syntax.document import Place
from .ignores import Stale

FILE_NAME = ".opvitals-baseline.yaml"
_HEADER = "# Findings that are accepted for now. `opvitals baseline` rewrites this file and keeps its comments.\n"
Entry = dict[str, Any]


def _key(entry: Entry) -> tuple[str, str, str]:
    return entry["rule"], entry["path"], entry["subject"]


def _is_no_worse(now: Entry, then: Entry) -> bool:
    """Every rule's numbers are worse when lower. Anything else is worse when it has something new."""

    def holds(value: Any, recorded: Any) -> bool:
        if type(value) in (int, float) and type(recorded) in (int, float):
            return bool(value >= recorded)
        if isinstance(value, list) and isinstance(recorded, list):
            return all(item in recorded for item in value)
        return bool(value == recorded or (recorded is None and type(value) in (int, float)))

    values = now.get("values", {})
    is_as_mild = LEVELS.index(now["level"]) <= LEVELS.index(then["level"])
    return is_as_mild and all(holds(values.get(name), recorded) for name, recorded in then.get("values", {}).items())


class Baseline:
    def __init__(self, path: str, must_exist: bool) -> None:
        self.path = path
        self._document = datafile.read(path, "baseline") if must_exist or os.path.lexists(path) else None
        self._entries: list[Entry] = self._document.data["findings"] if self._document else []
        self._unused: dict[object, list[int]] = defaultdict(list)
        self._worse: set[int] = set()
        for index, entry in enumerate(self._entries):
            self._unused[_key(entry)].append(index)

    def _file(self, entry: Entry) -> str:
        return os.path.normpath(os.path.join(os.path.dirname(self.path), str(entry["path"])))

    def _entry(self, finding: Finding) -> Entry:
        path = os.path.relpath(finding.location.path, os.path.dirname(self.path)).replace(os.sep, "/")
        entry = {"rule": finding.rule.id, "path": path, "subject": finding.subject.identity, "level": finding.level}
        values = {name: value for name, value in finding.measures.items() if not isinstance(value, dict)}
        return {**entry, "values": values} if values else entry

    def accepts(self, finding: Finding) -> bool:
        """Each entry accepts one finding."""
        if not self._entries:
            return False
        entry = self._entry(finding)
        candidates = self._unused[_key(entry)]
        matches = [index for index in candidates if _is_no_worse(entry, self._entries[index])]
        if matches:
            candidates.remove(min(matches, key=lambda index: self._entries[index].get("values") != entry.get("values")))
        else:
            self._worse.update(candidates)
        return bool(matches)

    def stale(self, was_scanned: Callable[[str], bool]) -> Iterator[Stale]:
        for index in sorted(index for indexes in self._unused.values() for index in indexes):
            entry = self._entries[index]
            if self._document and index not in self._worse and was_scanned(self._file(entry)):
                cause = f"The baseline's entry for {entry['rule']} in {entry['path']} no longer matches."
                yield Stale(f"{cause} Run `opvitals baseline`.", Place(self._document, ("findings", index)))

    def rewritten(self, findings: list[Finding], was_scanned: Callable[[str], bool]) -> str:
        """Entries for files that were not scanned stay, and so do the comments and reasons of those that still hold."""
        from ruamel.yaml import YAML

        from ..fix.fragments import quoted_where_needed

        yaml = YAML()
        yaml.preserve_quotes, yaml.width = True, 4096
        yaml.indent(mapping=2, sequence=4, offset=2)
        tree = yaml.load(self._document.source.text if self._document else f"{_HEADER}version: 1\nfindings: []\n")
        wanted = defaultdict(list)
        for entry in map(self._entry, findings):
            wanted[_key(entry)].append(entry)
        listed = tree["findings"]
        for index, old in reversed(list(enumerate(self._entries))):
            if wanted[_key(old)]:
                new = wanted[_key(old)].pop()
                listed[index].update(
                    {key: quoted_where_needed(value) for key, value in new.items() if old.get(key) != value}
                )
            elif was_scanned(self._file(old)):
                del listed[index]
        listed.extend(quoted_where_needed(entry) for _, entries in sorted(wanted.items()) for entry in entries)
        if listed:
            listed.fa.set_block_style()
        else:
            listed.fa.set_flow_style()
            listed.ca.items.clear()
        text = io.StringIO()
        yaml.dump(tree, text)
        return text.getvalue()
