"""Findings as text: the entries, the values to paste, and the notes in short."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from ..rules.judge import Finding
from ..syntax.document import Location
from .causes import Cause, grouped, name_of, notes_by_rule, ranked, same_rule, same_words, told_in_full
from .style import Style, count, file_name, position, printable, some
from .values import Block, blocks

_LONGEST_LINE = 200
_ENTRY_LINES = 56
_ENTRY_AND_BLOCK_LINES = 72


class _Detail(NamedTuple):
    key: Callable[[Finding], Hashable]
    """Findings that agree in this are one entry."""
    has_every_cure: bool = False
    most_places: int | None = None
    """Of a warning."""


_FULL = _Detail(same_words, has_every_cure=True)
_SHORTER = (_Detail(same_words), _Detail(same_rule), *(_Detail(same_rule, most_places=most) for most in (20, 10, 5)))


def finding_lines(findings: list[Finding], style: Style) -> list[str]:
    """Every place and every cure."""
    return list(_entries(ranked(findings), style, _FULL))


def report_lines(findings: list[Finding], style: Style, verbose: bool) -> tuple[list[str], bool]:
    """In as much detail as fits, and whether anything was left for -v."""
    told = told_in_full(findings, verbose)
    for detail in (_FULL, *_SHORTER):
        lines = list(_entries(told, style, detail))
        if verbose or height(lines) <= _ENTRY_LINES:
            break
    pastes = blocks(told)
    for shown, block in enumerate(pastes):
        if shown and not verbose and height(lines) + len(block.lines) > _ENTRY_AND_BLOCK_LINES:
            lines += [style.wrap(f"-v gives the values for {count(len(pastes) - shown, 'more release')}."), ""]
            break
        lines += _block(block, style)
    if len(told) < len(findings):
        lines += [style.paint("Notes", "bold"), *(_notes(group, style) for group in notes_by_rule(findings)), ""]
    return lines, detail is not _FULL or len(told) < len(findings)


def height(lines: list[str]) -> int:
    return sum(line.count("\n") + 1 for line in lines)


def _entries(findings: list[Finding], style: Style, detail: _Detail) -> Iterator[str]:
    last = None
    for cause in grouped(findings, detail.key):
        first = cause[0]
        others = len({name_of(each) for each in cause}) - 1
        heading = first.subject.heading + (f" and {others:,} more" if others else "")
        if (heading, first.subject.place.path) != last:
            yield style.paint(style.wrap(heading), "bold")
        last = heading, first.subject.place.path
        yield f"  {_label(first, style)}"
        if first.location.text.strip():
            yield f"    {style.paint(f'{first.location.line} |', 'dim')} {_excerpt(first.location, style)}"
        yield style.wrap(first.message, "    ")
        yield from _cure(first, style, "    ")
        yield from _related(first, style, "    ")
        yield from _others(cause, style, detail)
        yield ""


def _label(finding: Finding, style: Style) -> str:
    level, rule = style.paint(finding.level, finding.level), style.paint(finding.rule.id, "dim")
    return f"{position(finding.location)}: {level} {rule}"


def _cure(finding: Finding, style: Style, indent: str) -> Iterator[str]:
    if finding.cure.text:
        yield style.paint(style.wrap(f"Cure: {finding.cure.text}", indent), "good")


def _related(finding: Finding, style: Style, indent: str) -> Iterator[str]:
    for other in finding.related:
        if other.path != finding.location.path or finding.rule.id.startswith("crd/"):
            yield style.paint(f"{indent}See {position(other)}", "dim")


def _others(cause: Cause, style: Style, detail: _Detail) -> Iterator[str]:
    first, *others = cause
    is_full = detail.has_every_cure or first.level == "error"
    places = grouped(others, lambda each: (each.location, each.cure.text) if is_full else each.location.path)
    if not places:
        return
    has_other_cures = not is_full and any(each.cure.text != first.cure.text for each in others)
    yield "    Also, with cures of their own that -v gives:" if has_other_cures else "    Also:"
    shown = places if is_full or len(places) - 1 == detail.most_places else places[: detail.most_places]
    cure = first.cure.text
    for group in shown:
        yield _place(group, style)
        if is_full and group[0].cure.text != first.cure.text:
            # From here on, a place without a cure could be taken to share the one above it.
            cure = ""
        if is_full and group[0].cure.text != cure:
            yield from _cure(group[0], style, "        ")
        if is_full and group[0].related != first.related:
            yield from _related(group[0], style, "        ")
    if rest := places[len(shown) :]:
        yield f"      and {sum(map(len, rest)):,} more in {count(len(rest), 'file')}"


def _place(group: list[Finding], style: Style) -> str:
    """Where lines are left whole for grep, each names its rule. A path is never cut, so that it can be clicked."""
    names = [name_of(each) for each in group]
    if not style.width:
        return f"      {_label(group[0], style)} ({printable(some(names, style.room))})"
    where = f"      {position(group[0].location)}"
    listed = some(names, style.width - len(where) - 2)
    if len(where) + 2 + len(listed) > style.width:
        return f"{where}\n{style.paint(style.wrap(some(names, style.width - 8), ' ' * 8), 'dim')}"
    return f"{where}  {style.paint(printable(listed), 'dim')}"


def _excerpt(location: Location, style: Style) -> str:
    """A minified file is one line, which may hold a Secret too, so of a long line only the finding's part is shown."""
    text = location.text
    if len(text) > _LONGEST_LINE or "Secret" in text:
        text = text[location.column - 1 : location.end_column - 1]
    text, room = printable(text.strip()), (style.width or _LONGEST_LINE) - 8 - len(str(location.line))
    return text if len(text) <= room else f"{text[: room - 3]}..."


def _block(block: Block, style: Style) -> Iterator[str]:
    yield style.paint(printable(f"Values for {some(map(name_of, block.findings), style.room - 11)}"), "bold")
    yield style.wrap(f"{block.instruction(file_name)}:", "  ")
    for line in block.lines:
        setting, mark, comment = line.partition(" # ")
        yield style.paint(setting, "good") + style.paint(mark + comment, "dim")
    yield ""


def _notes(group: list[Finding], style: Style) -> str:
    first = group[0]
    if len(group) == 1:
        return f"  {_label(first, style)}"
    counted = f" ({len(group):,}): "
    names = some(map(name_of, group), style.room - len(f"  note {first.rule.id}{counted}"))
    return f"  {style.paint('note', 'note')} {first.rule.id}{counted}{style.paint(printable(names), 'dim')}"
