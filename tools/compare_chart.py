"""Compares what a profile predicts from values with what Helm renders from them.

usage: python tools/compare_chart.py CHART_FOLDER NAME@VERSION [-f VALUES]... [-- HELM_FLAGS]
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

COMPARED = ("replicas", "requests.", "limits.", "liveness.", "readiness.", "startup.", "election.", "version")
# Only a render has RBAC, and only values show which default a list replaced.
ONE_SIDED = ("election.denied_verbs", "election.dropped")
Inventory = dict[str, dict[str, Any]]


def inventory(*arguments: str) -> Inventory:
    command = [sys.executable, "-m", "opvitals", "inventory", "--format", "json", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return by_name(json.loads(done.stdout))


def by_name(report: dict[str, Any]) -> Inventory:
    return {
        entry["name"]: {
            name: "unknown" if name in entry["unknown"] else value
            for name, value in entry["facts"].items()
            if name.startswith(COMPARED) and name not in ONE_SIDED
            # Under a stale digest the render's tag is not the version that runs.
            if not (name == "version" and entry["facts"].get("image.stale_digest"))
        }
        for entry in report["controllers"]
    }


def differences(predicted: Inventory, rendered: Inventory) -> list[str]:
    found = [
        f"{name}: only in the {'values' if name in predicted else 'render'}"
        for name in predicted.keys() ^ rendered.keys()
    ]
    for name in predicted.keys() & rendered.keys():
        ours, theirs = predicted[name], rendered[name]
        facts = (fact for fact in ours.keys() | theirs.keys() if ours.get(fact) != theirs.get(fact))
        # A values file need not reveal the version of an image, but must not get it wrong.
        facts = (fact for fact in facts if fact != "version" or ours.get(fact, "unknown") != "unknown")
        found += [f"{name}: {fact} is {ours.get(fact)} from the values, {theirs.get(fact)} rendered" for fact in facts]
    return sorted(found)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("chart")
    parser.add_argument("-f", "--values", action="append", default=[])
    parser.add_argument("--policies", action="append", default=[])
    parser.add_argument("helm_flags", nargs="*")
    arguments = parser.parse_intermixed_args()
    policies = [word for folder in arguments.policies for word in ("--policies", folder)]
    with tempfile.TemporaryDirectory() as scratch:
        empty, render = Path(scratch, "empty.yaml"), Path(scratch, "rendered.yaml")
        empty.write_text("{}\n")
        layers = [word for path in arguments.values or [str(empty)] for word in ("-f", path)]
        helm = ["helm", "template", arguments.chart.partition("@")[0], arguments.folder, *layers, *arguments.helm_flags]
        render.write_bytes(subprocess.run(helm, stdout=subprocess.PIPE, check=True).stdout)
        predicted = inventory("--chart", arguments.chart, *layers, *policies)
        found = differences(predicted, inventory(str(render), *policies))
    print(*found, f"{arguments.chart}: {len(predicted)} controllers, {len(found)} differences", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
