"""Compares what a scan predicts from values with what it finds in Helm's render of them."""

import json
import os
from typing import Any

from ..config import Config
from ..files.tree import Disk
from ..files.writing import scratch_folder
from ..report.inventory import as_json
from ..rules.load import Pack
from ..scan import scan
from ..sources.request import Request
from .lab.chart import Chart

COMPARED = ("replicas", "requests.", "limits.", "liveness.", "readiness.", "startup.", "election.", "version")
# Only a render has RBAC, and only values show which default a list replaced.
_ONE_SIDED = ("election.denied_verbs", "election.dropped")
_TIMINGS = tuple(f"election.{name}" for name in ("lease", "renew", "retry", "outage", "failover"))
UNKNOWN = "unknown"
Inventory = dict[str, dict[str, Any]]
"""The facts of each controller, by its name."""


def predicted(chart: Chart, values: dict[str, Any], pack: Pack) -> Inventory:
    return _inventory("values.yaml", json.dumps(values), f"{chart.name}@{chart.version}", pack)


def rendered(render: str, pack: Pack) -> Inventory:
    return _inventory("rendered.yaml", render, "", pack)


def _inventory(name: str, text: str, chart: str, pack: Pack) -> Inventory:
    with scratch_folder({name: text}) as folder:
        result = scan(Request((os.path.join(folder, name),), chart), Disk(), Config(), pack._replace(rules=[]))
        return by_name(json.loads(as_json(result, Config())))


def by_name(report: dict[str, Any]) -> Inventory:
    return {entry["name"]: _compared(entry) for entry in report["controllers"]}


def _compared(entry: dict[str, Any]) -> dict[str, Any]:
    facts = {name: UNKNOWN if name in entry["unknown"] else value for name, value in entry["facts"].items()}
    # Under a stale digest the render's tag is not the version that runs.
    left_out = {*_ONE_SIDED, *(["version"] if facts.get("image.stale_digest") else [])}
    if facts["election.enabled"] == UNKNOWN:
        # Where nothing says that it elects, a timing that is absent is as good as unknown.
        facts |= {name: UNKNOWN for name, value in facts.items() if name.startswith("election.") and value is None}
    return {name: value for name, value in facts.items() if name.startswith(COMPARED) and name not in left_out}


def differences(from_values: Inventory, from_render: Inventory, forgives_unknown: bool = False) -> list[str]:
    found = [
        f"{name}: only in the {'values' if name in from_values else 'render'}"
        for name in from_values.keys() ^ from_render.keys()
    ]
    for name in from_values.keys() & from_render.keys():
        ours, theirs = from_values[name], from_render[name]
        for fact in ours.keys() | theirs.keys():
            # A values file need not reveal the version of an image, but must not get it wrong.
            is_forgiven = ours.get(fact, UNKNOWN) == UNKNOWN and (fact == "version" or forgives_unknown)
            # Values cannot show that no timing is passed, and either way the program's default holds.
            is_forgiven |= ours.get(fact) == UNKNOWN and fact in _TIMINGS and theirs.get(fact) is None
            if ours.get(fact) != theirs.get(fact) and not is_forgiven:
                found.append(f"{name}: {fact} is {ours.get(fact)} from the values, {theirs.get(fact)} rendered")
    return sorted(found)
