"""Findings that are accepted by a comment, an annotation or an entry in the configuration."""

import re
import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from functools import cache

from ..config import Config, PathTable
from ..facts.fact import Subject
from ..namedtuples import NamedTuple
from ..patterns import regex
from ..rules.judge import Finding
from ..syntax.document import Location, Place, Source
from ..syntax.file import READ_ON_DEMAND
from ..syntax.workspace import Workspace

ANNOTATION = "opvitals/ignore"
_COMMENT = regex(r"(?:#|(?<!\S)//)\s*opvitals:\s*ignore\[([^\]\r\n]*)\]")
_MARKS = ("#", "//")
_HEREDOC = regex(r"<<-?([\w-]+)\s*$")


class Stale(NamedTuple):
    """An acceptance that accepts nothing."""

    cause: str
    where: Place | Location


def names_rule(patterns: str, rule_id: str) -> bool:
    family = rule_id.partition("/")[0]
    return any(fnmatchcase(rule_id, each) or each == family for each in re.split(r"[,\s]+", patterns))


def _comments_by_line(source: Source) -> dict[int, list[tuple[int, str]]]:
    """For each line, the number and the rules of each comment that covers it.

    A comment covers its own line, or the one that follows its block of comments, and all that is indented under that.
    """
    covering: dict[int, list[tuple[int, str]]] = defaultdict(list)
    lines = source.clean.split("\n") if "opvitals:" in source.text else []
    for index, line in enumerate(lines):
        if "opvitals:" not in line or not (comment := _COMMENT.search(line)):
            continue
        key = next((each for each in range(index, len(lines)) if not lines[each].lstrip().startswith(_MARKS)), index)
        end = _after(lines, key)
        while lines[key].strip() and end < len(lines) and _is_under(lines[end], lines[key]):
            end = _after(lines, end)
        for covered in range(index, end):
            covering[covered + 1].append((index + 1, comment[1]))
    return covering


def _after(lines: list[str], index: int) -> int:
    """A heredoc of Terraform's belongs to the line that opens it, however it is indented."""
    heredoc = _HEREDOC.search(lines[index]) if "<<" in lines[index] else None
    ends = (each for each in range(index + 1, len(lines)) if heredoc and lines[each].strip() == heredoc[1])
    return (next(ends, index) if heredoc else index) + 1


def _is_under(line: str, key_line: str) -> bool:
    content = line.lstrip()
    return (
        not content or content.startswith(_MARKS) or len(line) - len(content) > len(key_line) - len(key_line.lstrip())
    )


class Ignores:
    def __init__(self, workspace: Workspace, config: Config) -> None:
        self._workspace = workspace
        self._config = config
        self._entries = config.data.get("ignore", [])
        self._today = time.strftime("%Y-%m-%d")
        self._used: set[object] = set()
        self._comments_in = cache(_comments_by_line)
        self._by_path = PathTable(entry.get("paths", ()) for entry in self._entries)
        self._for_any_path = [index for index, entry in enumerate(self._entries) if "paths" not in entry]

    def accepts(self, finding: Finding) -> bool:
        reasons = [*self._comments(finding), *self._annotations(finding), *self._configured(finding)]
        self._used.update(reasons)
        return bool(reasons)

    def _comments(self, finding: Finding) -> Iterator[object]:
        file = self._workspace.files.get(finding.location.path)
        for number, patterns in self._comments_in(file.source).get(finding.location.line, ()) if file else ():
            if names_rule(patterns, finding.rule.id):
                yield finding.location.path, number

    def _annotations(self, finding: Finding) -> Iterator[object]:
        annotation = finding.subject.annotations.child(ANNOTATION)
        if annotation.text and names_rule(annotation.text, finding.rule.id):
            yield annotation.place

    def _configured(self, finding: Finding) -> Iterator[object]:
        for index in (*self._for_any_path, *self._by_path.matching(self._config.relative(finding.location.path))):
            entry = self._entries[index]
            if (
                entry.get("expires", self._today) >= self._today
                and names_rule(entry.get("rule", "*"), finding.rule.id)
                and any(fnmatchcase(name, entry.get("controller", "*")) for name in (*finding.subject.names, ""))
            ):
                yield index

    def stale(self, subjects: list[Subject], paths: Collection[str], is_whole: bool) -> Iterator[Stale]:
        """Only a scan of everything (`is_whole`) shows that an entry of the configuration matches nothing."""
        nodes = (subject.annotations.child(ANNOTATION) for subject in subjects)
        # The overlays that are not reported on may be what an annotation in another file is for.
        annotations = dict.fromkeys(
            node.place for node in nodes if node.text and node.place and node.place.path in paths
        )
        for path in (each for each in paths if not each.endswith(READ_ON_DEMAND)):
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
        for comment in _COMMENT.finditer(source.text) if "opvitals:" in source.text else ():
            location = source.locate(comment.start(), comment.end())
            if (source.path, location.line) not in self._used:
                yield Stale(f"This comment covers no finding of {comment[1]}.", location)
