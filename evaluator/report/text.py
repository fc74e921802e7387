"""The report for people."""

from collections import Counter
from collections.abc import Iterator

from ..rules.rule import LEVELS
from ..scan import UNSEEN, Result
from .coverage import folded_gap_lines, gap_lines, tally, undecided_lines
from .findings import height, report_lines
from .remarks import folded
from .style import Style, count, file_name, position, printable

_GAP_LINES = 12


def render(result: Result, style: Style, verbose: bool = False) -> str:
    lines, is_folded = report_lines(result.findings, style, verbose)
    if verbose:
        lines += _details(result, style)
    gaps = list(gap_lines(result.coverage, style, in_full=verbose))
    lines += gaps if verbose or height(gaps) <= _GAP_LINES else folded_gap_lines(result.coverage, style)
    remarks = result.remarks if verbose else folded(result.remarks, style.room)
    lines += [style.wrap(remark) for remark in remarks]
    if not result.subjects and not result.findings:
        doubt = ", but not everything could be seen" if result.undecided else ""
        lines.append(style.wrap(f"Nothing to check: no controller was found{doubt}."))
    has_more = is_folded or remarks != result.remarks or result.undecided or result.skipped
    hint = " (-v lists them)" if has_more and not verbose else ""
    lines += [style.wrap(line) for line in (tally(result.coverage), summary(result) + hint) if line]
    return "\n".join(lines) + "\n"


def _details(result: Result, style: Style) -> Iterator[str]:
    sections = {
        "Undecided": list(undecided_lines([doubt for doubt in result.undecided if doubt.rule_id != UNSEEN])),
        "Suppressed": [f"{position(finding.location)}: {finding.rule.id}" for finding in result.suppressed],
        "Skipped": [f"{file_name(path)}: {reason}" for path, reason in result.skipped.items()],
    }
    for title, rows in sections.items():
        if rows:
            yield from (style.paint(title, "bold"), *(f"  {printable(row)}" for row in rows), "")


def summary(result: Result) -> str:
    levels = Counter(finding.level for finding in result.findings)
    breakdown = ", ".join(count(levels[level], level) for level in reversed(LEVELS) if levels[level])
    parts = [
        count(len(result.findings), "finding") + (f" ({breakdown})" if breakdown else ""),
        *([f"{len(result.suppressed):,} suppressed"] if result.suppressed else []),
        f"{result.passed:,} passed",
        f"{len(result.undecided):,} undecided",
        f"{count(len(result.skipped), 'file')} skipped",
    ]
    scanned = f"{count(len(result.checked), 'file')}, {count(len(result.controllers), 'controller')}"
    return f"{scanned}: {', '.join(parts)}"
