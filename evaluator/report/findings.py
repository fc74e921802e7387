"""Findings as text: the entries, the values to paste, and the notes in short."""

from collections.abc import Callable, Hashable, Iterator

from ..namedtuples import NamedTuple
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
        yield from _cure(first, style)
        yield from _related(first, style, "    ")
        if detail.has_every_cure or first.level == "error":
            yield from _others_in_full(cause, style)
        else:
            yield from _others_in_short(cause, style, detail.most_places)
        yield ""


def _label(finding: Finding, style: Style) -> str:
    level, rule = style.paint(finding.level, finding.level), style.paint(finding.rule.id, "dim")
    where = position(finding.location)
    # A terminal would break it in the middle of a word. Elsewhere it stays one line, for grep.
    is_too_long = style.colour and len(f"  {where}: {finding.level} {finding.rule.id}") > style.width
    return f"{where}:\n    {level} {rule}" if is_too_long else f"{where}: {level} {rule}"


def _cure(finding: Finding, style: Style) -> Iterator[str]:
    if finding.cure.text:
        yield style.paint(style.wrap(f"Cure: {finding.cure.text}", "    "), "good")


def _related(finding: Finding, style: Style, indent: str) -> Iterator[str]:
    for other in finding.related:
        if other.path != finding.location.path or finding.rule.id.startswith("crd/"):
            yield style.paint(f"{indent}See {position(other)}", "dim")


def _others_in_full(cause: Cause, style: Style) -> Iterator[str]:
    first, *others = cause
    for alike in sorted(grouped(others, _cure_text), key=lambda group: _cure_text(group[0]) != _cure_text(first)):
        yield "    Also:"
        for group in grouped(alike, lambda each: each.location):
            yield _place(group, style)
            if group[0].related != first.related:
                yield from _related(group[0], style, " " * 8)
        if _cure_text(alike[0]) != _cure_text(first):
            yield from _cure(alike[0], style)


def _others_in_short(cause: Cause, style: Style, most: int | None) -> Iterator[str]:
    """A line for each file."""
    files = grouped(cause[1:], lambda each: each.location.path)
    if files:
        are_alike = len({(same_words(each), _cure_text(each)) for each in cause}) == 1
        yield "    Also:" if are_alike else "    Also (-v gives the details and cure of each):"
    shown = files if len(files) - 1 == most else files[:most]
    yield from (_place(group, style) for group in shown)
    if rest := files[len(shown) :]:
        yield f"      and {sum(map(len, rest)):,} more in {count(len(rest), 'file')}"


def _cure_text(finding: Finding) -> str:
    return finding.cure.text


def _place(group: list[Finding], style: Style) -> str:
    """Where lines are left whole for grep, each names its rule. A path is never cut, so that it can be clicked."""
    where = f"      {position(group[0].location) if style.width else _label(group[0], style)}"
    if group[0].subject.kind == "input":
        return where
    names = [name_of(each) for each in group]
    if not style.width:
        return f"{where} ({printable(some(names, style.room))})"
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
    if len(group) == 1 and not style.width:
        return f"  {_label(first, style)}"
    counted = f"{first.rule.id} ({len(group):,})"
    line, room = f"  {style.paint('note', 'note')} {counted}", style.room - len(f"  note {counted}: ")
    if len(group) == 1:
        return f"{line}: {style.paint(position(first.location), 'dim')}"
    names = some(
        (file_name(each.location.path) if each.subject.kind == "input" else name_of(each) for each in group), room
    )
    return f"{line}: {style.paint(printable(names), 'dim')}" if len(names) <= room else line
