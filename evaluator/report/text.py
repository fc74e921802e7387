"""The report for people."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..rules.judge import Finding
from ..rules.rule import LEVELS
from ..scan import UNSEEN, Result
from .coverage import folded_gap_lines, gap_lines, tally, undecided_lines
from .findings import height, report_lines
from .remarks import folded, in_full
from .style import Style, count, file_name, position, printable, some

if TYPE_CHECKING:
    from ..change.records import Change

_GAP_LINES = 12
_MOST_DIFFERENCES = 8


def render(result: Result, style: Style, verbose: bool = False, change: Change | None = None) -> str:
    lines, is_folded = report_lines(result.findings, style, verbose)
    if verbose:
        lines += _details(result, style)
    if change:
        return "\n".join([*lines, *_of_a_change(change, style, verbose, is_folded)]) + "\n"
    lines += _gaps_and_remarks(result, style, verbose)
    if not result.subjects and not result.findings:
        doubt = ", but not everything could be seen" if result.undecided else ""
        lines.append(style.wrap(f"Nothing to check: no controller was found{doubt}."))
    hint = " (-v lists them)" if not verbose and (is_folded or result.undecided or result.skipped) else ""
    lines += [style.wrap(line) for line in (tally(result.coverage), summary(result) + hint) if line]
    return "\n".join(lines) + "\n"


def _gaps_and_remarks(result: Result, style: Style, verbose: bool) -> Iterator[str]:
    gaps = list(gap_lines(result.coverage, style, in_full=verbose))
    yield from gaps if verbose or height(gaps) <= _GAP_LINES else folded_gap_lines(result.coverage, style)
    yield from map(style.wrap, in_full(result.remarks) if verbose else folded(result.remarks, style.room))


def _of_a_change(change: Change, style: Style, verbose: bool, is_folded: bool) -> Iterator[str]:
    from .changes import differences, touched, underneath, what_stands

    found = differences(change)
    shown = found if verbose else found[:_MOST_DIFFERENCES]
    if found:
        yield style.paint("What changed", "bold")
        for each in shown:
            where = f" in {some(each.clusters, 30)}" if each.clusters else ""
            rows = (f"{row.label} {row.before} -> {row.after}" for row in each.rows)
            what = "; ".join(map(_in_a_sentence, rows)) if each.event == "changed" else each.event
            yield style.wrap(f"{some(each.names, 50)}{where}: {what}", "  ", hanging="  ")
        yield from [f"  and {len(found) - len(shown):,} more, which -v lists", ""] if shown != found else [""]
    for title, texts in underneath(change).items():
        yield style.paint(style.wrap(f"Underneath {title}"), "bold")
        yield from (*(style.wrap(f"- {text}", "  ", hanging="  ") for text in texts), "")
    yield from _gaps_and_remarks(change.result if verbose else touched(change), style, verbose)
    brought = (breakdown(change.brought) or "no findings") + (" (-v lists them)" if is_folded else "")
    yield style.wrap(f"The changes since {change.ref} bring {brought}. {what_stands(change)}")


def _in_a_sentence(label: str) -> str:
    return label if label[:2].isupper() else label[0].lower() + label[1:]


def _details(result: Result, style: Style) -> Iterator[str]:
    sections = {
        "Undecided": list(undecided_lines([doubt for doubt in result.undecided if doubt.rule_id != UNSEEN])),
        "Suppressed": [f"{position(finding.location)}: {finding.rule.id}" for finding in result.suppressed],
        "Skipped": [f"{file_name(path)}: {reason}" for path, reason in result.skipped.items()],
    }
    for title, rows in sections.items():
        if rows:
            yield from (style.paint(title, "bold"), *(f"  {printable(row)}" for row in rows), "")


def breakdown(findings: list[Finding]) -> str:
    levels = Counter(finding.level for finding in findings)
    return ", ".join(count(levels[level], level) for level in reversed(LEVELS) if levels[level])


def summary(result: Result) -> str:
    parts = [
        count(len(result.findings), "finding") + (f" ({breakdown(result.findings)})" if result.findings else ""),
        *([f"{len(result.suppressed):,} suppressed"] if result.suppressed else []),
        f"{result.passed:,} passed",
        f"{len(result.undecided):,} undecided",
        f"{count(len(result.skipped), 'file')} skipped",
    ]
    scanned = f"{count(len(result.checked), 'file')}, {count(len(result.controllers), 'controller')}"
    return f"{scanned}: {', '.join(parts)}"
