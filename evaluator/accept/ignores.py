"""Findings that are accepted by a comment, an annotation or an entry in the configuration."""

import math
import re
import time
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from ..config import Config
from ..facts.fact import Subject
from ..patterns import regex
from ..rules.judge import Finding
from ..syntax.document import Location, Place, Source
from ..syntax.workspace import Workspace

ANNOTATION = "opvitals/ignore"
_COMMENT = regex(r"#\s*opvitals:\s*ignore\[([^\]\r\n]*)\]")


class Stale(NamedTuple):
    """An acceptance that accepts nothing."""

    cause: str
    where: Place | Location


def names_rule(patterns: str, rule_id: str) -> bool:
    family = rule_id.partition("/")[0]
    return any(fnmatchcase(rule_id, each) or each == family for each in re.split(r"[,\s]+", patterns))


class Ignores:
    def __init__(self, workspace: Workspace, config: Config) -> None:
        self._workspace = workspace
        self._config = config
        self._entries = config.data.get("ignore", [])
        self._today = time.strftime("%Y-%m-%d")
        self._used: set[object] = set()
        self._has_comments = cache(lambda source: "opvitals:" in source.text)

    def accepts(self, finding: Finding) -> bool:
        reasons = [*self._comments(finding), *self._annotations(finding), *self._configured(finding)]
        self._used.update(reasons)
        return bool(reasons)

    def _comments(self, finding: Finding) -> Iterator[object]:
        """On the finding's line or a key that it is under, or in the comment lines just above one of those."""
        file = self._workspace.files.get(finding.location.path)
        if not file or not self._has_comments(file.source):
            return
        depth, is_attached = math.inf, True
        for number in range(finding.location.line, 0, -1):
            line = file.source.line(number)
            content = line.lstrip()
            if not content.startswith("#"):
                if not depth:
                    return
                is_attached = bool(content) and len(line) - len(content) < depth
                depth = len(line) - len(content) if is_attached else depth
            if is_attached and (comment := _COMMENT.search(line)) and names_rule(comment[1], finding.rule.id):
                yield file.source.path, number

    def _annotations(self, finding: Finding) -> Iterator[object]:
        annotation = finding.subject.annotations.child(ANNOTATION)
        if annotation.text and names_rule(annotation.text, finding.rule.id):
            yield annotation.place

    def _configured(self, finding: Finding) -> Iterator[object]:
        for index, entry in enumerate(self._entries):
            if (
                entry.get("expires", self._today) >= self._today
                and names_rule(entry.get("rule", "*"), finding.rule.id)
                and ("paths" not in entry or self._config.covers(entry["paths"], finding.location.path))
                and any(fnmatchcase(name, entry.get("controller", "*")) for name in (*finding.subject.names, ""))
            ):
                yield index

    def stale(self, subjects: list[Subject], is_whole: bool) -> Iterator[Stale]:
        """Only a scan of everything (`is_whole`) shows that an entry of the configuration matches nothing."""
        nodes = (subject.annotations.child(ANNOTATION) for subject in subjects)
        annotations = dict.fromkeys(node.place for node in nodes if node.text and node.place)
        for path in self._workspace.named:
            yield from self._stale_comments(self._workspace.file(path).source)
        yield from (
            Stale("This annotation matches no finding.", each) for each in annotations if each not in self._used
        )
        for index, entry in enumerate(self._entries):
            place = Place(self._config.document, ("ignore", index))
            if entry.get("expires", self._today) < self._today:
                yield Stale(f"This entry expired on {entry['expires']}, so its findings count again.", place)
            elif index not in self._used and is_whole:
                yield Stale("This entry matches no finding.", place)

    def _stale_comments(self, source: Source) -> Iterator[Stale]:
        for comment in _COMMENT.finditer(source.text) if self._has_comments(source) else ():
            location = source.locate(comment.start(), comment.end())
            if (source.path, location.line) not in self._used:
                yield Stale(f"This comment covers no finding of {comment[1]}.", location)
