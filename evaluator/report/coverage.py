"""What could not be checked, and how to close each gap, for people."""

from collections import Counter
from collections.abc import Callable, Iterator

from ..coverage import CHECKED, PARTIAL, UNCHECKED, UNDEPLOYED, Entry
from ..kube.gap import FILE
from ..patterns import regex
from ..rules.judge import Doubt
from ..syntax.document import locate
from .style import Style, count, position, printable, shortened, some

_MOST_REMEDIES = 4
_MOST_REASONS = 3
_MOST_NAMES = 8
_MOST_FILES = 2
_FACT = regex(r"([\w.@-]+): (.+)")
HEADINGS = {PARTIAL: "Partly checked", UNCHECKED: "Not checked", UNDEPLOYED: "Deployed by no cluster in view"}


def listed(coverage: list[Entry]) -> list[Entry]:
    """The gaps, and the controllers whose findings were lowered: once each, however many clusters have them."""
    deployed = {each.place for each in coverage if each.controllers and each.state != UNDEPLOYED}
    shown = (each for each in coverage if each.is_a_gap or (each.controllers and each.place not in deployed))
    return list({(each.state, each.kind, each.name, each.place): each for each in shown}.values())


def tally(coverage: list[Entry]) -> str:
    """Nothing if all is checked."""
    states = Counter(each.state for each in listed(coverage))
    if not states:
        return ""
    checked = len({(each.kind, each.name, each.place) for each in coverage if each.state == CHECKED})
    others = (f"{states[state]:,} {state}" for state in HEADINGS if states[state])
    return f"Coverage of what is deployed: {checked:,} checked, {', '.join(others)}"


def gap_lines(coverage: list[Entry], style: Style, in_full: bool) -> Iterator[str]:
    """By state, then by remedy, then by reason. In short, only the largest groups and their first names."""
    by_state = _grouped(listed(coverage), lambda entry: entry.state)
    for state, heading in HEADINGS.items():
        if state not in by_state:
            continue
        yield style.paint(heading, "bold")
        left_out = 0
        for rank, (remedy, group) in enumerate(by_remedy(by_state[state])):
            if rank >= _MOST_REMEDIES and not in_full:
                left_out += len(group)
                continue
            yield from _reasons(group, style, in_full)
            which = "these" if len(group) > 1 else "this"
            yield style.paint(style.wrap(f"To close {which}, {remedy}.", "  "), "good")
        if left_out:
            yield f"  {left_out:,} more, for other reasons"
        yield ""


def folded_gap_lines(coverage: list[Entry], style: Style) -> Iterator[str]:
    """A line for each state, and the remedy that closes the most."""
    by_state = _grouped(listed(coverage), lambda entry: entry.state)
    for state, heading in HEADINGS.items():
        if entries := by_state.get(state):
            title = f"{heading} ({len(entries):,}):"
            # A chart's name tells more than a file's.
            names = [each.name for each in sorted(entries, key=lambda entry: (entry.kind == FILE, entry.name))]
            yield f"{style.paint(title, 'bold')} {printable(some(names, style.room - len(title) - 1))}"
            remedy, group = next(by_remedy(entries))
            which = "this" if len(entries) == 1 else "these" if group == entries else f"{len(group):,} of these"
            yield style.paint(style.wrap(f"To close {which}, {remedy}.", "  "), "good")
    yield ""


def by_remedy(entries: list[Entry]) -> Iterator[tuple[str, list[Entry]]]:
    """The largest group first."""
    for remedy, group in _grouped(entries, lambda entry: entry.remedy).items():
        yield group[0].own_remedy if len({each.name for each in group}) == 1 else remedy, group


def _grouped(entries: list[Entry], key: Callable[[Entry], str]) -> dict[str, list[Entry]]:
    """The largest group first."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return dict(sorted(groups.items(), key=lambda item: -len(item[1])))


def _reasons(entries: list[Entry], style: Style, in_full: bool) -> Iterator[str]:
    groups = list(_grouped(entries, lambda entry: entry.reason.replace(f"chart {entry.name}", "chart")).items())
    for reason, group in groups if in_full else groups[:_MOST_REASONS]:
        if in_full or len(group) == 1:
            yield style.wrap(f"{reason}:", "  ")
            yield from dict.fromkeys(_located(entry, style) for entry in group)
        else:
            yield style.wrap(f"{reason}: {_names(group)}", "  ")
    if not in_full and (rest := [entry for _, group in groups[_MOST_REASONS:] for entry in group]):
        yield style.wrap(f"for other reasons: {_names(rest)}", "  ")


def _located(entry: Entry, style: Style) -> str:
    name, where = "" if entry.kind == FILE else f"{printable(entry.name)}  ", position(locate(entry.place))
    room = max(style.width - len(name) - 4, 20) if style.width else len(where)
    return f"    {name}{style.paint(shortened(where, room), 'dim')}"


def _names(entries: list[Entry]) -> str:
    names = sorted({each.name for each in entries})
    most = _MOST_FILES if entries[0].kind == FILE else _MOST_NAMES
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def undecided_lines(doubts: list[Doubt]) -> Iterator[str]:
    """One for each thing and reason, however many rules met it."""
    groups: dict[tuple[str, frozenset[str], str], list[tuple[str, Doubt]]] = {}
    for doubt in doubts:
        match = _FACT.fullmatch(doubt.reason)
        fact, reason = match.groups() if match else ("", doubt.reason)
        groups.setdefault((doubt.name, doubt.files, reason), []).append((fact, doubt))
    lines = []
    for (name, _, reason), members in groups.items():
        facts = ", ".join(dict.fromkeys(fact for fact, _ in members if fact))
        checks = count(len({doubt.rule_id for _, doubt in members}), "rule")
        details = "; ".join(filter(None, (facts, checks)))
        lines.append(f"{position(locate(members[0][1].place))}: {name}: {reason} ({details})")
    yield from dict.fromkeys(lines)
