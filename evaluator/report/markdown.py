"""A pull request comment or a job summary."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ..rules.judge import Finding
from ..scan import Result
from ..syntax.document import Location
from .causes import Cause, grouped, name_of, notes_by_rule, same_rule, same_words, told_in_full
from .changes import Difference, differences, touched, underneath, what_stands
from .coverage import HEADINGS, by_remedy, listed, tally
from .markup import advice, code, details, table, words
from .remarks import folded, in_full
from .shared import repository_path
from .style import count, some
from .text import breakdown, summary
from .values import blocks

if TYPE_CHECKING:
    from ..change.records import Change

# GitHub takes 65,536 characters in a comment, and 1 MiB in a job summary. These shares add up to less.
_TABLE_BYTES, _BUMP_BYTES, _FINDING_BYTES, _VALUES_BYTES, _OTHER_BYTES = 9000, 7000, 25000, 7000, 3000
_MOST_ENTRIES = 12
_MOST_ROWS = 40
_FEW_ROWS = 4
_NAMES = 200
_OUTCOMES = {0: "passed", 1: "failed", 2: "could not read its input"}


def render(result: Result, change: Change | None, exit_code: int, verbose: bool = False) -> str:
    gaps = touched(change) if change and not verbose else result
    told = told_in_full(result.findings, verbose)
    parts = [f"## opvitals {_OUTCOMES[exit_code]}", _verdict(gaps, change)]
    if change:
        parts += _section("Controllers", map(_difference, differences(change)), _TABLE_BYTES)
        bumps = (f"**{words(title)}**\n\n{_bullets(map(advice, texts))}" for title, texts in underneath(change).items())
        parts += _section("What the new versions change", bumps, _BUMP_BYTES)
    causes = grouped(told, same_words)
    causes = causes if verbose or len(causes) <= _MOST_ENTRIES else grouped(told, same_rule)
    parts += _section("Findings", map(_cause, causes), _FINDING_BYTES)
    parts += _section("Values to paste", _values(told), _VALUES_BYTES, is_folded=len(told) > _MOST_ENTRIES)
    if len(told) < len(result.findings):
        parts += _section("Notes", map(_notes, notes_by_rule(result.findings)), _OTHER_BYTES, is_list=True)
    parts += _section("Not fully checked", _gaps(gaps), _OTHER_BYTES, is_list=True, is_folded=not change)
    remarks = in_full(gaps.remarks) if verbose else folded(gaps.remarks, _NAMES)
    parts += _section("Assumptions", map(words, remarks), _OTHER_BYTES, is_list=True, is_folded=not change)
    footer = what_stands(change) if change else f"{summary(result)}. {tally(result.coverage)}".strip(" .") + "."
    return "\n\n".join([*parts, "---", words(footer)]) + "\n"


def _verdict(result: Result, change: Change | None) -> str:
    found = breakdown(result.findings) or "no findings"
    if change:
        sentence = f"The changes since {code(change.ref)} bring **{found}**."
    elif result.subjects or result.findings:
        sentence = f"**{found.capitalize()}** in {count(len(result.controllers), 'controller')}."
    else:
        sentence = "**Nothing to check:** no controller was found."
    if gaps := sum(entry.is_a_gap for entry in listed(result.coverage)):
        which = "that they touch" if change else "that is deployed" if gaps == 1 else "that are deployed"
        sentence += f" {count(gaps, 'thing')} {which} could not be fully checked."
    return sentence


def _section(title: str, parts: Iterable[str], room: int, is_list: bool = False, is_folded: bool = False) -> list[str]:
    """Parts are left out whole, so that no table or fence is left open."""
    kept, left_out = [], 0
    for part in parts:
        size = len(part.encode(errors="replace")) + 4
        if size <= room:
            kept.append(part)
            room -= size
        else:
            left_out += 1
    if left_out:
        kept.append(f"{left_out:,} more did not fit here; {code('opvitals scan -v')} prints everything.")
    body = "\n".join(f"- {part}" for part in kept) if is_list else "\n\n".join(kept)
    if not body:
        return []
    return [details(title, body)] if is_folded else [f"### {title}", body]


def _bullets(items: Iterable[str]) -> str:
    lines = [f"- {item}" for item in items]
    rest = [f"- and {len(lines) - _MOST_ROWS:,} more"] if len(lines) > _MOST_ROWS else []
    return "\n".join(lines[:_MOST_ROWS] + rest)


def _difference(difference: Difference) -> str:
    where = f" in {words(some(difference.clusters, _NAMES))}" if difference.clusters else ""
    title = f"**{words(some(difference.names, _NAMES))}**{where}"
    if difference.event == "removed":
        return f"{title}: removed."
    if difference.event == "added":
        title += ": added."
        body = table(["Setting", "Now"], [[row.label, words(row.after)] for row in difference.rows])
    else:
        rows = [[row.label, words(row.before), words(row.after)] for row in difference.rows]
        body = table(["Setting", "Before", "After"], rows)
    return "\n\n".join(filter(None, (title, body if difference.rows else "", difference.rest)))


def _where(location: Location) -> str:
    return code(f"{repository_path(location.path)}:{location.line}")


def _cause(cause: Cause) -> str:
    first, *others = cause
    title = f"**{first.level.capitalize()}** {code(first.rule.id)} at {_where(first.location)}"
    lines = [
        words(first.message, _cited(first)),
        *([f"**Cure:** {advice(first.cure.text)}"] if first.cure.text else []),
    ]
    if related := [each for each in first.related if each.path != first.location.path]:
        lines.append(f"See {', '.join(map(_where, related[:_FEW_ROWS]))}.")
    parts = [title, "\n>\n".join(f"> {line}" for line in lines)]
    if others:
        also = _others(others)
        parts.append(also if len(others) <= _FEW_ROWS else details(f"{len(others):,} more of this kind", also))
    return "\n\n".join(parts)


def _cited(finding: Finding) -> set[str]:
    """The public reports that a profile has on its settings."""
    evidence = finding.subject.evidence
    return (
        {each.url for weighed in finding.rule.weighs for each in evidence(weighed.fact).reports} if evidence else set()
    )


def _others(findings: list[Finding]) -> str:
    """A table that is too long for its section would take its finding with it."""
    rows, room = [], _FINDING_BYTES // 5
    for group in grouped(findings, lambda each: (each.location, each.cure.text)):
        row = [_where(group[0].location), words(some(map(name_of, group), _NAMES)), advice(group[0].cure.text)]
        room -= len("".join(row).encode(errors="replace"))
        if room < 0:
            break
        rows.append((row, len(group)))
    left_out = len(findings) - sum(size for _, size in rows)
    last = [[f"and {left_out:,} more", "", ""]] if left_out else []
    return table(["Also at", "For", "Cure"], [row for row, _ in rows] + last)


def _values(findings: list[Finding]) -> Iterator[str]:
    for block in blocks(findings):
        names, lines = words(some(map(name_of, block.findings), _NAMES)), "\n".join(block.lines)
        yield f"**{names}**. {words(block.instruction(repository_path))}:\n\n```yaml\n{lines}\n```"


def _notes(group: list[Finding]) -> str:
    first = group[0]
    if len(group) == 1:
        return f"{code(first.rule.id)} at {_where(first.location)}: {words(first.message)}"
    return f"{code(first.rule.id)} ({len(group):,}): {words(some(map(name_of, group), _NAMES))}"


def _gaps(result: Result) -> Iterator[str]:
    for state, heading in HEADINGS.items():
        for remedy, group in by_remedy([entry for entry in listed(result.coverage) if entry.state == state]):
            names = words(some(sorted(entry.name for entry in group), _NAMES))
            reason = f" ({advice(group[0].reason)})" if len({entry.reason for entry in group}) == 1 else ""
            yield f"{heading}: {names}{reason}. To close {'these' if group[1:] else 'this'}, {advice(f'{remedy}.')}"
