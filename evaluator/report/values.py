"""The cures of one release as one block of YAML."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from ..facts.fact import FLAG
from ..kube.units import parse_duration, parse_quantity
from ..namedtuples import NamedTuple
from ..rules.cure import PEAK_USE, Edit
from ..rules.judge import Finding
from ..syntax.document import Location, Place, Route, data_at, dotted, spans
from ..syntax.scalars import needs_no_quotes
from ..syntax.spans import follow
from .causes import grouped
from .style import printable


class Block(NamedTuple):
    findings: list[Finding]
    verb: str
    """`Paste` only where the lines can go in as they are, and repeat no key."""
    location: Location
    route: Route
    lines: list[str]
    """Indented as that place is."""

    def instruction(self, name_of_file: Callable[[str], str]) -> str:
        keys = f" ({dotted(self.route)})" if self.route else ""
        return f"{self.verb} {name_of_file(self.location.path)}:{self.location.line}{keys}"


def blocks(findings: list[Finding]) -> list[Block]:
    """One for each release that has several things to set, in the order of the findings."""
    found = (_block(group) for group in grouped(filter(_can_be_pasted, findings), _home))
    return [block for block in found if block]


def _all_edits(finding: Finding) -> tuple[Edit, ...]:
    return finding.cure.edits + finding.cure.guesses


def _list_item(route: Route) -> Route:
    """Up to the last index. From there on a block can name the keys."""
    return route[: max((at + 1 for at, key in enumerate(route) if isinstance(key, int)), default=0)]


def _home(finding: Finding) -> tuple[object, ...]:
    place = _all_edits(finding)[0].slot.place
    return place.document, _list_item(place.route), place.path or finding.location.path


def _can_be_pasted(finding: Finding) -> bool:
    chart, edits = finding.subject.facts.get("chart"), _all_edits(finding)
    homes = {(edit.slot.place.document, _list_item(edit.slot.place.route)) for edit in edits}
    return bool(chart and chart.value) and len(homes) == 1 and all(map(_is_plain, edits))


def _is_plain(edit: Edit) -> bool:
    """A list that is pasted would replace the user's, whose items may be nothing to print."""
    place = edit.slot.place
    if edit.slot.caveat or edit.slot.form == FLAG or not _is_yaml(place):
        return False
    # What is written there would reach others, or hide what the anchor brings.
    if place.path and any(each.merged or each.value.aliased for each in follow(spans(place.document), place.route)):
        return False
    return place.route != _list_item(place.route) and not (edit.adds and data_at(place.document.data, place.route))


def _is_yaml(place: Place) -> bool:
    """Whether it is in YAML that people edit."""
    document, host = place.document, place.document.source.host
    if document.is_evaluated or document.is_json or document.helm_source or data_at(document.data, ("sops",)):
        return False
    span = host and _is_yaml(host) and host.span()
    return not host or bool(span and span.style == "|")


def _block(candidates: list[Finding]) -> Block | None:
    findings, settings = _agreed(candidates)
    guesses = {edit.slot.place.route: edit.value for each in findings for edit in each.cure.guesses}
    guesses = {route: least for route, least in guesses.items() if route not in settings}
    if not settings or len(settings) == len(findings) == 1:
        return None
    root = _root(_all_edits(findings[0])[0].slot.place, [*settings, *guesses])
    lines = list(_lines(root, settings, guesses))
    if not root.path:
        return Block(findings, "Add to the Helm values for", findings[0].location, (), lines)
    verb, span = "Merge into", root.span()
    if span and span.is_map and span.style == "block":
        indent = " " * (root.child(next(iter(span.entries))).locate().column - 1)
        lines = [indent + line for line in lines]
        is_new = not any(route[len(root.route)] in span.entries for route in settings)
        if is_new and not root.route:
            verb = "Paste above"
        elif is_new and isinstance(root.route[-1], str):
            verb = "Paste under"
    return Block(findings, verb, root.locate(), root.route, lines)


def _agreed(candidates: list[Finding]) -> tuple[list[Finding], dict[Route, Any]]:
    """Each cure was worked out without the others. Of two sizes the greater serves both; another clash is left out."""
    findings = []
    chosen: dict[tuple[Route, str], Edit] = {}
    for finding in candidates:
        edits = {(edit.slot.place.route, edit.slot.name if edit.adds else ""): edit for edit in finding.cure.edits}
        winners = {key: _greater(edit, chosen.get(key, edit)) for key, edit in edits.items()}
        if all(winners.values()):
            findings.append(finding)
            chosen |= {key: edit for key, edit in winners.items() if edit}
    settings: dict[Route, Any] = {}
    for (route, _), edit in chosen.items():
        settings[route] = [*settings.get(route, edit.slot.repeat), edit.value] if edit.adds else edit.value
    return findings, settings


def _greater(one: Edit, other: Edit) -> Edit | None:
    if one.value == other.value:
        return one
    parse = parse_duration if one.slot.spelling == "duration" else parse_quantity
    mine, theirs = parse(str(one.value)), parse(str(other.value))
    if mine is None or theirs is None:
        return None
    return one if mine >= theirs else other


def _root(place: Place, routes: list[Route]) -> Place:
    """The deepest map that holds them all, and has lines of its own."""
    route = routes[0][:-1]
    while route != _list_item(route):
        span = place.document.span_at(route) if place.path else None
        if span and span.is_map and span.style == "block" and all(each[: len(route)] == route for each in routes):
            break
        route = route[:-1]
    return Place(place.document, route)


def _lines(place: Place, settings: dict[Route, Any], guesses: dict[Route, Any]) -> Iterator[str]:
    """A size that is not known is a comment, and gets no key above it, since an empty key would delete a default."""
    depth = len(place.route)
    keys = dict.fromkeys(route[depth] for route in settings)
    for key in keys:
        child = place.child(key)
        mark = f"  # line {child.locate().line}" if place.path and child.span() else ""
        value = settings.get(child.route)
        if isinstance(value, list):
            yield from (f"{_flow(key)}:{mark}", *(f"  - {_flow(item)}" for item in value))
        elif child.route in settings:
            yield f"{_flow(key)}: {_flow(value)}{mark}"
        else:
            yield f"{_flow(key)}:{mark}"
            yield from (f"  {line}" for line in _lines(child, _under(child, settings), _under(child, guesses)))
    for route, least in guesses.items():
        if route[depth] not in keys:
            yield printable(f"# {dotted(route[depth:])}: {PEAK_USE}, at least {least}")


def _under(place: Place, values: dict[Route, Any]) -> dict[Route, Any]:
    return {route: value for route, value in values.items() if route[: len(place.route)] == place.route}


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(child)}" for key, child in value.items()) + "}"
    if isinstance(value, str) and needs_no_quotes(value):
        return value
    # A CI runner takes ## for the start of a command.
    return json.dumps(value).replace("##", "\\u0023#")
