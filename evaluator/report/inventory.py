"""Each controller, where it runs and what it can survive."""

import json
import math
from collections.abc import Iterator, Mapping
from typing import Any

from ..config import Config
from ..coverage import UNDEPLOYED, clusters_of
from ..facts.controller.build import Controller
from ..facts.fact import Fact
from ..kube.units import CPU, MEMORY, number_text, show
from ..namedtuples import NamedTuple
from ..scan import Result
from ..syntax.document import Location, Place, locate
from .coverage import gap_lines, tally
from .margins import COLUMNS, CrdStates, failover, margin, ratios_of
from .plainjson import coverage_fields, location_fields
from .remarks import in_full
from .style import Style, count, file_name, printable, shortened

_WIDTH = 100
_LONGEST_NAME = 34
_NO_CLUSTER = "(unnamed)"
_LEGEND = (
    "CPU, MEMORY: requests. OUTAGE, HANG, START: seconds of API outage, of hang and of start-up that are always "
    "survived. FAILOVER: the longest wait for a new leader. ! marks a value under its floor, - does not apply, and ? "
    "is not known."
)


class _Row(NamedTuple):
    """Installations that agree in all of this are one row."""

    name: str
    cells: str
    ratios: tuple[float, ...]
    """Of its margins to their floors, the smallest first."""
    observed: str


class _Installations(NamedTuple):
    clusters: set[str]
    places: dict[Place | Location, None]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(sorted(self.clusters, key=lambda name: (name.startswith("("), name)))


def _cell(column: str, fact: Fact, ratio: float | None, style: Style) -> str:
    if fact.unknown or fact.value is None:
        text = "?" if fact.unknown else "-"
    else:
        text = "none" if not fact.value and fact.unit in (CPU, MEMORY) else _short(fact)
    text = text.rjust(_width(column))
    return style.paint(f"{text}!", "error") if ratio is not None and ratio < 1 else f"{text} "


def _width(column: str) -> int:
    return max(len(column), 5)


def _short(fact: Fact) -> str:
    if fact.unit == MEMORY and len(show(fact.value, MEMORY)) > 5:
        return f"{fact.value / 2**30:.1f}Gi" if fact.value >= 1000 * 2**20 else f"{round(fact.value / 2**20)}Mi"
    return show(fact.value, fact.unit) if fact.unit in (CPU, MEMORY) else f"{number_text(round(fact.value))}s"


def _row(controller: Controller, result: Result, states: CrdStates, style: Style) -> _Row:
    facts, ratios = controller.subject.facts, ratios_of(controller, result)
    version = "" if facts["version"].unknown else facts["version"].value or ""
    cells = [_cell(column, margin(controller, column), ratios.get(column), style) for column in COLUMNS]
    cells += [_cell("FAILOVER", failover(controller), None, style), f"{states.of(controller):<9}"]
    name = printable(f"{facts['name'].value} {version}".strip())
    return _Row(name, "".join(cells), (*sorted(ratios.values()), math.inf), _observed(facts))


def _observed(facts: Mapping[str, Fact]) -> str:
    """What the exports show, if it was found in them."""
    used = [show(facts[f"observed.{unit}"].value, unit) for unit in (CPU, MEMORY) if f"observed.{unit}" in facts]
    parts = [f"uses {' and '.join(used)}"] if used else []
    if "observed.pods" in facts:
        pods = f"{count(facts['observed.pods'].value, 'pod')}, {count(facts['observed.restarts'].value, 'restart')}"
        parts.append(f"{pods}, last {facts['observed.ending'].value}" if "observed.ending" in facts else pods)
    return "; ".join(parts)


def _rows(result: Result, config: Config, style: Style) -> dict[_Row, _Installations]:
    states = CrdStates(result)
    rows: dict[_Row, _Installations] = {}
    for controller in result.controllers:
        installations = rows.setdefault(_row(controller, result, states, style), _Installations(set(), {}))
        installations.clusters.update(_clusters(controller, result, config) or [_NO_CLUSTER])
        installations.places[controller.release.place if controller.release else controller.subject.place] = None
    return rows


def _clusters(controller: Controller, result: Result, config: Config) -> list[str]:
    manifest = controller.container.manifest
    if manifest.site.is_switched_off or manifest.site.anchor in result.found.reach.undeployed:
        return [f"({UNDEPLOYED})"]
    return clusters_of(manifest.site, manifest.files, config)


def table(result: Result, config: Config, style: Style) -> Iterator[str]:
    """By cluster, and within each the weakest first."""
    style = style._replace(width=style.width or _WIDTH)
    by_clusters: dict[tuple[str, ...], list[tuple[_Row, _Installations]]] = {}
    for row, installations in _rows(result, config, style).items():
        by_clusters.setdefault(installations.names, []).append((row, installations))
    header = "".join(f"{column:>{_width(column)}} " for column in (*COLUMNS, "FAILOVER")) + f"{'CRDS':<9}"
    names = [len(row.name) for rows in by_clusters.values() for row, _ in rows]
    room = max(min(max(names, default=0), _LONGEST_NAME, style.width - len(header) - 12), len("CONTROLLER")) + 1
    if by_clusters:
        yield style.paint(f"{'CONTROLLER':<{room}}{header}CLUSTERS", "bold")
    for clusters in sorted(by_clusters, key=lambda names: (names[0].startswith("("), -len(names), names)):
        for row, installations in sorted(by_clusters[clusters], key=lambda each: (each[0].ratios, each[0].name)):
            yield from _lines(row, installations, room, style.width - room - len(header), style)
        yield ""
    if by_clusters:
        yield from (style.wrap(_LEGEND), "")
    yield from gap_lines(result.coverage, style, in_full=True)
    yield from (style.wrap(line) for line in (*in_full(result.remarks), tally(result.coverage)) if line)
    yield count(len(result.controllers), "controller") if result.controllers else "No controller was found."


def _lines(row: _Row, installations: _Installations, name_room: int, cluster_room: int, style: Style) -> Iterator[str]:
    """What does not fit in its column has a line of its own."""
    name, clusters = row.name, printable(", ".join(installations.names))
    clusters = "-" if clusters == _NO_CLUSTER else clusters
    if len(name) >= name_room:
        yield name
        name = ""
    fits = len(clusters) <= cluster_room
    yield f"{name:<{name_room}}{row.cells}{clusters if fits else ''}".rstrip()
    if not fits:
        yield style.wrap(f"in {clusters}", "  ")
    if row.observed:
        yield style.wrap(row.observed, "  ")
    first, others = locate(next(iter(installations.places))), len(installations.places) - 1
    where = f"{file_name(first.path)}:{first.line}" + (f" and {others:,} more" if others else "")
    yield style.paint(f"  {shortened(where, style.width - 2)}", "dim")


def as_json(result: Result, config: Config) -> str:
    states = CrdStates(result)
    controllers = [_entry(each, states, config) for each in result.controllers]
    report = {"version": 1, "controllers": controllers, "coverage": coverage_fields(result.coverage)}
    return json.dumps(report, indent=2) + "\n"


def _entry(controller: Controller, states: CrdStates, config: Config) -> dict[str, Any]:
    facts, manifest = controller.subject.facts, controller.container.manifest
    return {
        "name": facts["name"].value,
        **location_fields(locate(controller.subject.place)),
        "clusters": clusters_of(manifest.site, manifest.files, config),
        "crds": states.of(controller),
        "facts": {name: None if fact.unknown else fact.value for name, fact in sorted(facts.items())},
        "unknown": {name: fact.unknown for name, fact in sorted(facts.items()) if fact.unknown},
    }
