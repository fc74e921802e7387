"""Each controller and what it can survive."""

import json
from collections.abc import Iterator
from typing import Any

from ..model.controller import Controller
from ..model.facts import ABSENT, Fact
from ..model.units import CPU, MEMORY, number_text, show
from ..rules.judge import locate
from ..rules.scope import param_fact
from ..scan import Result
from .plainjson import location_fields
from .style import Style, count, file_name, printable

# A column's fact, and the rule and parameter that set its floor.
_MARGINS = {
    "CPU": ("requests.cpu", "resources/requests-too-small", "cpu"),
    "MEMORY": ("requests.memory", "resources/requests-too-small", "memory"),
    "OUTAGE": ("election.outage", "", ""),
    "HANG": ("liveness.hang", "probes/hang-tolerance-short", "minimum"),
    "START": ("startup.allowance", "probes/startup-allowance-short", "without_probe"),
}
# What a renew deadline of 20 s, the least that the rules accept, always survives at a retry period of 5 s.
_OUTAGE_FLOOR = 15
_CELL = 11
_NAME = 34
_LEGEND = (
    "CPU, MEMORY: requests. OUTAGE, HANG, START: seconds of API outage, of hang and of start-up that are always "
    "survived. FAILOVER: the longest wait for a new leader. A bar of two # meets the floor, and ! marks a value under "
    "it. - does not apply, ? is not known."
)


def _crd_state(controller: Controller, result: Result) -> str:
    product = controller.subject.facts["product"].value
    installations = [
        subject
        for subject in result.subjects
        if subject.kind == "installation" and controller.subject.files <= subject.files
        if (
            subject.facts.get("product", ABSENT).value == product
            if product
            else subject.heading == controller.subject.heading
        )
    ]
    if not installations:
        return "-" if controller.component and not controller.component.profile.crds else "?"
    facts = installations[0].facts
    faults = {
        "missing": "missing",
        "unserved": "unserved",
        "foreign": "unserved",
        "older": "older",
        "mixed_oldest": "mixed",
        "newer": "newer",
    }
    if state := next((word for name, word in faults.items() if facts.get(f"crds.{name}", ABSENT).value), ""):
        return state
    older, installs = facts.get("crds.older", ABSENT), facts.get("crds.installs", ABSENT)
    if facts["crds.exported"].value or facts["crds.elsewhere"].value or facts.get("crds.upgrades", ABSENT).value:
        is_judged = "crds.source" in facts or facts["crds.own"].value
        return "ok" if is_judged and not older.unknown else "off" if installs.value is False else "?"
    return "off" if installs.value is False else "?"


def _floor(controller: Controller, column: str, result: Result) -> float | None:
    name, rule_id, parameter = _MARGINS[column]
    facts = controller.subject.facts
    if not rule_id:
        return _OUTAGE_FLOOR
    if name.startswith("requests.") and facts[f"floor.{parameter}"].value:
        return float(facts[f"floor.{parameter}"].value)
    parameter = "with_probe" if column == "START" and facts["startup.present"].value else parameter
    return next((param_fact(rule.params[parameter]).value for rule in result.rules if rule.id == rule_id), None)


def _margin(controller: Controller, column: str) -> Fact:
    facts = controller.subject.facts
    if column == "OUTAGE":
        enabled = facts["election.enabled"]
        if enabled.value is False or not facts["election.fatal"].value:
            return enabled._replace(value=None)
        fact = facts["election.outage"]
        return fact._replace(unknown=fact.unknown or enabled.unknown or "not known" * (fact.value is None))
    fact = facts[_MARGINS[column][0]]
    return fact._replace(value=fact.value or 0) if fact.unit in (CPU, MEMORY) else fact


def _ratios(controller: Controller, result: Result) -> dict[str, float]:
    pairs = {column: (_margin(controller, column), _floor(controller, column, result)) for column in _MARGINS}
    return {
        c: fact.value / floor
        for c, (fact, floor) in pairs.items()
        if floor and fact.value is not None and not fact.unknown
    }


def _cell(fact: Fact, ratio: float | None, style: Style) -> str:
    if fact.unknown or fact.value is None:
        return f"{'?' if fact.unknown else '-':>5}".ljust(_CELL)
    text = "none" if not fact.value and fact.unit in (CPU, MEMORY) else _short(fact)
    if ratio is None:
        return f"{text:>5}".ljust(_CELL)
    bar = ("#" * min(int(2 * ratio), 4) + "!" * (ratio < 1)).ljust(4, ".")
    return f"{text:>5} {style.paint(bar, 'error' if ratio < 1 else 'good')} "


def _short(fact: Fact) -> str:
    if fact.unit == MEMORY and len(show(fact.value, MEMORY)) > 5:
        return f"{fact.value / 2**30:.1f}Gi" if fact.value >= 1000 * 2**20 else f"{round(fact.value / 2**20)}Mi"
    return show(fact.value, fact.unit) if fact.unit in (CPU, MEMORY) else f"{number_text(round(fact.value))}s"


def _failover(controller: Controller) -> Fact:
    facts = controller.subject.facts
    if facts["election.enabled"].value is False:
        return ABSENT
    fact = facts["election.failover"]
    return fact._replace(unknown=fact.unknown or "not known" * (fact.value is None))


def table(result: Result, style: Style) -> Iterator[str]:
    """The weakest first. On a narrow terminal the name has a line of its own."""
    ratios = {id(controller): _ratios(controller, result) for controller in result.controllers}
    is_wide = not style.width or style.width >= _NAME + 5 * _CELL + 20
    header = "".join(f"{column:>5}".ljust(_CELL) for column in _MARGINS) + "FAILOVER  CRDS"
    yield style.paint(("CONTROLLER".ljust(_NAME) if is_wide else "  ") + header, "bold")
    for controller in sorted(result.controllers, key=lambda each: sorted([*ratios[id(each)].values(), 99])):
        cells = "".join(_cell(_margin(controller, c), ratios[id(controller)].get(c), style) for c in _MARGINS)
        row = f"{cells}{_cell(_failover(controller), None, style)[:8]}  {_crd_state(controller, result)}"
        facts, location = controller.subject.facts, locate(controller.subject.place)
        name = printable(f"{facts['name'].value} {'' if facts['version'].unknown else facts['version'].value}".strip())
        where = style.paint(f"{file_name(location.path)}:{location.line}", "dim")
        if is_wide and len(name) < _NAME:
            yield f"{name:<{_NAME}}{row.ljust(len(row) + 8 - len(row.rpartition(' ')[2]))}  {where}"
        else:
            yield f"{style.paint(name, 'bold')}  {where}\n{' ' * (_NAME if is_wide else 2)}{row}"
    yield from ("", Style(width=style.width or 100).wrap(_LEGEND), *map(style.wrap, result.remarks))
    yield count(len(result.controllers), "controller")


def as_json(result: Result) -> str:
    return (
        json.dumps({"version": 1, "controllers": [_entry(each, result) for each in result.controllers]}, indent=2)
        + "\n"
    )


def _entry(controller: Controller, result: Result) -> dict[str, Any]:
    facts = controller.subject.facts
    return {
        "name": facts["name"].value,
        **location_fields(locate(controller.subject.place)),
        "crds": _crd_state(controller, result),
        "facts": {name: None if fact.unknown else fact.value for name, fact in sorted(facts.items())},
        "unknown": {name: fact.unknown for name, fact in sorted(facts.items()) if fact.unknown},
    }
