"""Runs opvitals beside conftest, trivy and checkov, in turn, and prints medians as Markdown. Linux only.

usage: python benchmarks/compare.py [--rounds N] [--patience SECONDS]
A peer that is not on PATH is left out. All peers run in their offline modes.
"""

import argparse
import compileall
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import HERE, OPVITALS, PEERS, Cost, Job, medians

import opvitals

ONE, CHARTS, STREAM, CONTEXT = "One Deployment", "10 MB of charts", "10,000 Deployments", "One file of 5,000"
PODS_JSON, PODS_YAML = "10,000 pods as JSON", "10,000 pods as YAML"
MAKERS = {ONE: "one_deployment", CHARTS: "rendered_charts", STREAM: "deployments", CONTEXT: "repository"}
MAKERS |= {PODS_JSON: "pods_as_json", PODS_YAML: "pods_as_yaml"}
OPTIONS = {ONE: ["--context", "."], CONTEXT: ["--context", "."], PODS_JSON: ["--observed"], PODS_YAML: ["--observed"]}
TENTH, IMPORTS = "opvitals, a tenth of the size", "import yaml, jmespath"
ALONE = "opvitals, one Deployment"


def generate(work: str, folder: Path, scale: float) -> str:
    """In another process, since a child's peak memory starts at its parent's."""
    (folder / ".git").mkdir(parents=True)
    code = f"import inputs, pathlib; print(inputs.{MAKERS[work]}(pathlib.Path({str(folder)!r}), {scale}))"
    return subprocess.run(
        [sys.executable, "-c", code], cwd=HERE, check=True, capture_output=True, text=True
    ).stdout.strip()


def contenders(work: str, scratch: Path) -> dict[str, Job]:
    full, tenth = scratch / MAKERS[work], scratch / f"{MAKERS[work]}-tenth"
    file = generate(work, full, 1)
    ours = [OPVITALS, "scan", *OPTIONS.get(work, []), file]
    commands = {"opvitals": Job(ours, full)}
    if work == ONE:
        commands[IMPORTS] = Job([sys.executable, "-c", IMPORTS], full, (0,))
    else:
        generate(work, tenth, 0.1)
        commands[TENTH] = Job(ours, tenth)
    # Both sides of a ratio must take turns, since the machine's speed drifts.
    if work == CONTEXT:
        commands[ALONE] = contenders(ONE, scratch / "alone")["opvitals"]
    # No peer reads a file in the context of a repository, or an export.
    if work in (ONE, CHARTS, STREAM):
        commands |= {name: Job([name, *flags, file], full) for name, flags in PEERS.items() if shutil.which(name)}
    return commands


def targets(results: dict[str, dict[str, Cost | None]]) -> None:
    ratios = [
        ("One Deployment / the imports", (ONE, "opvitals"), (ONE, IMPORTS), "at most", 3),
        ("trivy / one Deployment", (ONE, "trivy"), (ONE, "opvitals"), "at least", 8),
        ("conftest / 10 MB of charts", (CHARTS, "conftest"), (CHARTS, "opvitals"), "at least", 3),
        ("conftest / 10,000 Deployments", (STREAM, "conftest"), (STREAM, "opvitals"), "at least", 2),
        ("One file of 5,000 / one Deployment", (CONTEXT, "opvitals"), (CONTEXT, ALONE), "at most", 4),
        *(
            (f"{work} / a tenth of it", (work, "opvitals"), (work, TENTH), "at most", 12)
            for work in (CHARTS, STREAM, CONTEXT)
        ),
    ]
    print("\n| Ratio | CPU | Wall | Target | Met |\n|---|---|---|---|---|")
    for title, above, below, bound, target in ratios:
        top, bottom = (results[work].get(name) for work, name in (above, below))
        if top and bottom:
            both = (top.cpu / bottom.cpu, top.wall / bottom.wall)
            is_met = max(both) <= target if bound == "at most" else min(both) >= target
            print(f"| {title} | {both[0]:.1f} | {both[1]:.1f} | {bound} {target} | {'yes' if is_met else 'NO'} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--patience", type=float, default=60, help="seconds after which a run is given up")
    arguments = parser.parse_args()
    # As pip does when it installs; an editable install may have no bytecode yet.
    compileall.compile_dir(Path(opvitals.__file__).parent, quiet=1)
    results = {}
    print("| Work | Program | CPU (s) | Wall (s) | Peak (MB) |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for work in MAKERS:
            results[work] = medians(contenders(work, Path(scratch)), arguments.rounds, arguments.patience)
            for name, cost in results[work].items():
                figures = (
                    f"{cost.cpu:.3f} | {cost.wall:.3f} | {cost.megabytes:.0f}"
                    if cost
                    else f"| over {arguments.patience:g} |"
                )
                print(f"| {work} | {name} | {figures} |", flush=True)
    targets(results)


if __name__ == "__main__":
    main()
