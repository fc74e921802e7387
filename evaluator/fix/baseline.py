"""Writes the baseline again. It is edited as text, so that what a person added to it stays where it was."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from ..accept.baseline import Baseline, Entry, key_of
from ..namedtuples import NamedTuple
from ..rules.judge import Finding
from ..syntax.document import Document, spans
from ..syntax.file import load
from ..tree.node import root
from .fragments import block

_HEADER = "# Findings that are accepted for now. `opvitals baseline` rewrites this file and keeps its comments."
_QUOTED = r"""(?<![^\s\[{,])(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')"""


class _Layout(NamedTuple):
    """The lines of a baseline."""

    head: list[str]
    """Up to the key `findings`, which is the last."""
    entries: list[list[str]]
    """Each with the comments above it."""
    tail: list[str]
    indent: int = 2


def rewritten(baseline: Baseline, findings: list[Finding], was_scanned: Callable[[str], bool]) -> bytes:
    """Entries for files that were not scanned stay, and so do the comments and reasons of those that still hold."""
    successors, added = _successors(baseline, findings)
    kept: dict[int, Entry] = {}
    for index, old in enumerate(baseline.entries):
        if index in successors:
            kept[index] = old | successors[index]
            if "values" not in successors[index]:
                kept[index].pop("values", None)
        elif not was_scanned(baseline.file_of(old)):
            kept[index] = old
    added.sort(key=key_of)
    if baseline.document and (layout := _layout(baseline.document)):
        data = _written(baseline, layout, kept, added)
        # An entry that goes may take an anchor with it.
        if _entries_in(data, baseline.path) == [*kept.values(), *added]:
            return data
    afresh = _Layout(head=[*_comments_in(baseline.document), "version: 1", "findings:"], entries=[], tail=[])
    return _written(baseline, afresh, kept, added)


def _entries_in(data: bytes, path: str) -> object:
    file = load(path, data)
    return None if file.errors or not file.documents else root(file.documents[0]).glance("findings")


def _written(baseline: Baseline, layout: _Layout, kept: dict[int, Entry], added: list[Entry]) -> bytes:
    body: list[str] = []
    for index, new in kept.items():
        lines = layout.entries[index] if layout.entries else _lines(new, layout.indent)
        body += lines if new == baseline.entries[index] or not layout.entries else _updated(lines, new, layout.indent)
    if added:
        body += _indented(block(added, step=2, dash=0), layout.indent)
    key_line = re.sub(r"(findings[\"']?:)(?:[ \t]*\[[ \t]*\])?", r"\1" if body else r"\1 []", layout.head[-1], count=1)
    source = baseline.document.source if baseline.document else None
    line_end = "\r\n" if source and "\r\n" in source.text else "\n"
    text = line_end.join([*layout.head[:-1], key_line, *body, *layout.tail, ""])
    return source.encoding.encode(text) if source else text.encode(errors="replace")


def _successors(baseline: Baseline, findings: list[Finding]) -> tuple[dict[int, Entry], list[Entry]]:
    """The new entry for each old one that has one, and the new entries that remain."""
    waiting: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    for index, entry in enumerate(baseline.entries):
        waiting[key_of(entry)].append(index)
    successors: dict[int, Entry] = {}
    others = []
    for finding in findings:
        entry = baseline.entry_for(finding)
        if indexes := waiting[key_of(entry)]:
            index = min(indexes, key=lambda each: baseline.entries[each].get("values") != entry.get("values"))
            indexes.remove(index)
            successors[index] = entry
        else:
            others.append((finding, entry))
    added = []
    for finding, entry in others:
        free = [index for index in baseline.improved_on(finding) if index not in successors]
        if free:
            successors[free[0]] = entry
        else:
            added.append(entry)
    return successors, added


def _layout(document: Document) -> _Layout | None:
    """None unless the entries are a block list, or there are none."""
    source, top = document.source, spans(document)
    key = top.entries["findings"]
    listed = key.value
    if top.style != "block" or (listed.entries and listed.style != "block"):
        return None
    lines = re.split(r"\r\n?|\n", source.text.rstrip("\r\n"))
    head_end = source.line_number(key.start)
    # A block scalar ends after its last line break.
    ends = [head_end, *(source.line_number(item.value.end - 1) for item in listed.entries.values())]
    entries = [lines[start:end] for start, end in pairwise(ends)]
    dashes = (line for entry in entries for line in entry if line.lstrip().startswith("-"))
    indent = next((len(line) - len(line.lstrip()) for line in dashes), 2)
    # A comment that is indented like an entry's keys belongs to the entry above it.
    tail = lines[ends[-1] :]
    for entry, following in zip(entries, [*entries[1:], tail], strict=False):
        while following and following[0].startswith(" " * (indent + 1)) and following[0].lstrip().startswith("#"):
            entry.append(following.pop(0))
    return _Layout(lines[:head_end], entries, tail, indent)


def _comments_in(document: Document | None) -> list[str]:
    """For a baseline that is written afresh."""
    lines = document.source.text.splitlines() if document else []
    comments = [_comment_of(line).strip() for line in _outside_block_scalars(lines)]
    return list(filter(None, comments)) or [_HEADER]


def _comment_of(line: str) -> str:
    """With the white space before it."""
    blanked = re.sub(_QUOTED, lambda match: "_" * len(match[0]), line) if not line.lstrip().startswith("#") else line
    comment = re.search(r"(?:^\s*|\s+)#", blanked)
    return line[comment.start() :] if comment else ""


def _lines(entry: Entry, indent: int) -> list[str]:
    return _indented(block([entry], step=2, dash=0), indent)


def _indented(lines: list[str], indent: int) -> list[str]:
    return [" " * indent + line for line in lines]


def _updated(lines: list[str], new: Entry, indent: int) -> list[str]:
    """A comment on a line stays on the line of its key, one below the entry stays below, and any other goes above."""
    fresh = _lines(new, indent)
    keys = [_key_of_line(line) for line in fresh]
    above, pending = [], []
    for line in _outside_block_scalars(lines):
        comment, key = _comment_of(line), _key_of_line(line)
        if not line.strip() or comment == line:
            pending.append(line)
            continue
        # Only a comment that is no deeper than the dash belongs to the entry beneath it.
        above += [" " * indent + each.strip() if each.startswith(" " * (indent + 1)) else each for each in pending]
        pending = []
        if comment and key in keys:
            fresh[keys.index(key)] += comment
            keys[keys.index(key)] = ""
        elif comment:
            above.append(" " * indent + comment.strip())
    return above + fresh + pending


def _outside_block_scalars(lines: list[str]) -> Iterator[str]:
    """A # inside one is text."""
    key_column = None
    for line in lines:
        if key_column is not None and (not line.strip() or len(line) - len(line.lstrip()) > key_column):
            continue
        starts_one = re.search(r": +[|>][-+\d]*$", line.removesuffix(_comment_of(line)))
        key_column = len(line) - len(line.lstrip(" -")) if starts_one else None
        yield line


def _key_of_line(line: str) -> str:
    return line.lstrip(" -").partition(":")[0].strip() or "-"
