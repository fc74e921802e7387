"""Each controller and what it can survive."""

import json
import math
from collections.abc import Iterator
from typing import Any

from ..facts.controller.build import Controller
from ..facts.fact import Fact
from ..kube.units import CPU, MEMORY, number_text, show
from ..scan import Result
from ..syntax.document import locate
from .margins import COLUMNS, CrdStates, failover, margin, ratios_of
from .plainjson import location_fields
from .style import Style, count, file_name, printable

_CELL = 11
_LEGEND = (
    "CPU, MEMORY: requests. OUTAGE, HANG, START: seconds of API outage, of hang and of start-up that are always "
    "survived. FAILOVER: the longest wait for a new leader. A bar of two # meets the floor, and ! marks a value under "
    "it. - does not apply, ? is not known."
)


def _cell(fact: Fact, ratio: float | None, style: Style) -> str:
    if fact.unknown or fact.value is None:
        return f"{'?' if fact.unknown else '-':>5}".ljust(_CELL)
    text = "none" if not fact.value and fact.unit in (CPU, MEMORY) else _short(fact)
    if ratio is None:
        return f"{text:>5}".ljust(_CELL)
    bar = ("#" * min(int(2 * ratio), 4) + ("!" if ratio < 1 else "")).ljust(4, ".")
    return f"{text:>5} {style.paint(bar, 'error' if ratio < 1 else 'good')} "


def _short(fact: Fact) -> str:
    if fact.unit == MEMORY and len(show(fact.value, MEMORY)) > 5:
        return f"{fact.value / 2**30:.1f}Gi" if fact.value >= 1000 * 2**20 else f"{round(fact.value / 2**20)}Mi"
    return show(fact.value, fact.unit) if fact.unit in (CPU, MEMORY) else f"{number_text(round(fact.value))}s"


def _label(controller: Controller) -> tuple[str, str]:
    """Its name and version, and where it is."""
    facts, location = controller.subject.facts, locate(controller.subject.place)
    version = "" if facts["version"].unknown else facts["version"].value
    return printable(f"{facts['name'].value} {version}".strip()), f"{file_name(location.path)}:{location.line}"


def table(result: Result, style: Style) -> Iterator[str]:
    """The weakest first. On a narrow terminal the name has a line of its own."""
    rows = [(ratios_of(each, result), *_label(each), each) for each in result.controllers]
    states = CrdStates(result)
    header = "".join(f"{column:>5}".ljust(_CELL) for column in COLUMNS) + "FAILOVER  CRDS"
    width = max(len("CONTROLLER"), *(len(name) for _, name, _, _ in rows)) + 1
    is_wide = not style.width or style.width >= width + len(header) + 5 + max(len(where) for _, _, where, _ in rows)
    yield style.paint(("CONTROLLER".ljust(width) if is_wide else "  ") + header, "bold")
    for ratios, name, where, controller in sorted(rows, key=lambda row: sorted([*row[0].values(), math.inf])):
        cells = "".join(_cell(margin(controller, column), ratios.get(column), style) for column in COLUMNS)
        cells += _cell(failover(controller), None, style)[:10]
        state, where = states.of(controller), style.paint(where, "dim")
        if is_wide:
            yield f"{name:<{width}}{cells}{state:<9}{where}"
        else:
            yield from (f"{style.paint(name, 'bold')}  {where}", f"  {cells}{state}")
    yield from ("", Style(width=style.width or 100).wrap(_LEGEND), *map(style.wrap, result.remarks))
    yield count(len(result.controllers), "controller")


def as_json(result: Result) -> str:
    states = CrdStates(result)
    return (
        json.dumps({"version": 1, "controllers": [_entry(each, states) for each in result.controllers]}, indent=2)
        + "\n"
    )


def _entry(controller: Controller, states: CrdStates) -> dict[str, Any]:
    facts = controller.subject.facts
    return {
        "name": facts["name"].value,
        **location_fields(locate(controller.subject.place)),
        "crds": states.of(controller),
        "facts": {name: None if fact.unknown else fact.value for name, fact in sorted(facts.items())},
        "unknown": {name: fact.unknown for name, fact in sorted(facts.items()) if fact.unknown},
    }
