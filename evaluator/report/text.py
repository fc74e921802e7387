"""The report for people."""

from collections import Counter
from collections.abc import Iterator

from ..rules.judge import Finding
from ..rules.rule import LEVELS
from ..scan import UNSEEN, Result
from ..syntax.document import Location
from .coverage import gap_lines, tally, undecided_lines
from .style import Style, count, file_name, position, printable

_LONGEST_LINE = 200


def render(result: Result, style: Style, verbose: bool = False) -> str:
    lines = list(finding_lines(result.findings, style))
    if verbose:
        lines += _details(result, style)
    lines += gap_lines(result.coverage, style, in_full=verbose)
    lines += [style.wrap(remark) for remark in result.remarks]
    if not result.subjects and not result.findings:
        doubt = ", but not everything could be seen" if result.undecided else ""
        lines.append(f"Nothing to check: no controller was found{doubt}.")
    lines += [style.wrap(line) for line in (tally(result.coverage), summary(result, verbose)) if line]
    return "\n".join(lines) + "\n"


def finding_lines(findings: list[Finding], style: Style) -> Iterator[str]:
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.subject.heading, finding.subject.place.path), []).append(finding)
    for (heading, _), members in groups.items():
        yield style.paint(printable(heading), "bold")
        for finding in sorted(members, key=lambda finding: -LEVELS.index(finding.level)):
            yield from _finding(finding, style)


def _finding(finding: Finding, style: Style) -> Iterator[str]:
    location = finding.location
    yield f"  {position(location)}: {style.paint(finding.level, finding.level)} {style.paint(finding.rule.id, 'dim')}"
    if location.text.strip():
        yield f"    {style.paint(f'{location.line} |', 'dim')} {_excerpt(location, style)}"
    yield style.wrap(finding.message, "    ")
    if finding.cure.text:
        yield style.paint(style.wrap(f"Cure: {finding.cure.text}", "    "), "good")
    for other in finding.related:
        if other.path != location.path or finding.rule.id.startswith("crd/"):
            yield style.paint(f"    See {position(other)}", "dim")
    yield ""


def _excerpt(location: Location, style: Style) -> str:
    """A minified file is one line, which may hold a Secret too, so of a long line only the finding's part is shown."""
    text = location.text
    if len(text) > _LONGEST_LINE or "Secret" in text:
        text = text[location.column - 1 : location.end_column - 1]
    text, room = printable(text.strip()), (style.width or _LONGEST_LINE) - 8 - len(str(location.line))
    return text if len(text) <= room else f"{text[: room - 3]}..."


def _details(result: Result, style: Style) -> Iterator[str]:
    sections = {
        "Undecided": list(undecided_lines([doubt for doubt in result.undecided if doubt.rule_id != UNSEEN])),
        "Suppressed": [f"{position(finding.location)}: {finding.rule.id}" for finding in result.suppressed],
        "Skipped": [f"{file_name(path)}: {reason}" for path, reason in result.skipped.items()],
    }
    for title, rows in sections.items():
        if rows:
            yield from (style.paint(title, "bold"), *(f"  {printable(row)}" for row in rows), "")


def summary(result: Result, verbose: bool = True) -> str:
    levels = Counter(finding.level for finding in result.findings)
    breakdown = ", ".join(count(levels[level], level) for level in reversed(LEVELS) if levels[level])
    parts = [
        count(len(result.findings), "finding") + (f" ({breakdown})" if breakdown else ""),
        *([f"{len(result.suppressed):,} suppressed"] if result.suppressed else []),
        f"{result.passed:,} passed",
        f"{len(result.undecided):,} undecided",
        f"{count(len(result.skipped), 'file')} skipped",
    ]
    hint = " (-v lists them)" if not verbose and (result.undecided or result.skipped) else ""
    scanned = f"{count(len(result.checked), 'file')}, {count(len(result.controllers), 'controller')}"
    return f"{scanned}: {', '.join(parts)}{hint}"
