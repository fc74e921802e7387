"""Runs opvitals beside conftest, trivy and checkov, in turn, and prints medians as Markdown. Linux only.

usage: python benchmarks/compare.py [--rounds N] [--patience SECONDS]
A peer that is not on PATH is left out. All peers run in their offline modes.
"""

import argparse
import compileall
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

import opvitals

HERE = Path(__file__).resolve().parent
OPVITALS = str(Path(sys.executable).with_name("opvitals"))
PEERS = {
    "conftest": ["test", "--no-color", "--policy", str(HERE / "policy.rego")],
    "trivy": [
        "config",
        "--quiet",
        "--skip-check-update",
        "--skip-version-check",
        "--disable-telemetry",
        "--exit-code",
        "1",
    ],
    "checkov": ["--quiet", "--compact", "--skip-download", "--framework", "kubernetes", "--file"],
}
ONE, CHARTS, STREAM, CONTEXT = "One Deployment", "10 MB of charts", "10,000 Deployments", "One file of 5,000"
MAKERS = {ONE: "one_deployment", CHARTS: "rendered_charts", STREAM: "deployments", CONTEXT: "repository"}
TENTH, IMPORTS = "opvitals, a tenth of the size", "import yaml, jmespath"


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def measure(command: list[str], folder: Path, patience: float) -> Cost | None:
    """None if it did not finish in time. Every scanner must find something, or its time means nothing."""
    environment = {**os.environ, "CKV_SKIP_PACKAGE_UPDATE_CHECK": "true"}
    start = time.perf_counter()
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            command, cwd=folder, stdout=output, stderr=output, env=environment, start_new_session=True
        )
        timer = threading.Timer(patience, os.killpg, (process.pid, signal.SIGKILL))
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode == -signal.SIGKILL:
            return None
        if process.returncode != (0 if "-c" in command else 1):
            output.seek(0)
            sys.exit(f"{command} gave exit {process.returncode}: {output.read()[-500:].decode()}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def generate(work: str, folder: Path, scale: float) -> str:
    """In another process, since a child's peak memory starts at its parent's."""
    (folder / ".git").mkdir(parents=True)
    code = f"import inputs, pathlib; print(inputs.{MAKERS[work]}(pathlib.Path({str(folder)!r}), {scale}))"
    return subprocess.run(
        [sys.executable, "-c", code], cwd=HERE, check=True, capture_output=True, text=True
    ).stdout.strip()


def contenders(work: str, scratch: Path) -> dict[str, tuple[list[str], Path]]:
    full, tenth = scratch / MAKERS[work], scratch / f"{MAKERS[work]}-tenth"
    file = generate(work, full, 1)
    ours = [OPVITALS, "scan", *(["--context", "."] if work in (ONE, CONTEXT) else []), file]
    commands = {"opvitals": (ours, full)}
    if work == ONE:
        commands[IMPORTS] = ([sys.executable, "-c", IMPORTS], full)
    else:
        generate(work, tenth, 0.1)
        commands[TENTH] = (ours, tenth)
    # No peer reads a file in the context of a repository.
    peers = {
        name: ([name, *flags, file], full) for name, flags in PEERS.items() if shutil.which(name) and work != CONTEXT
    }
    return commands | peers


def medians(work: str, scratch: Path, rounds: int, patience: float) -> dict[str, Cost | None]:
    commands = contenders(work, scratch)
    costs: dict[str, list[Cost | None]] = {name: [] for name in commands}
    # The first round warms the disk cache and is not counted.
    for _ in range(rounds + 1):
        for name, (command, folder) in commands.items():
            costs[name].append(None if None in costs[name] else measure(command, folder, patience))
    return {
        name: None if None in runs else Cost(*map(statistics.median, zip(*runs[1:], strict=True)))
        for name, runs in costs.items()
    }


def targets(results: dict[str, dict[str, Cost | None]]) -> None:
    ratios = [
        ("One Deployment / the imports", (ONE, "opvitals"), (ONE, IMPORTS), "at most", 3),
        ("trivy / one Deployment", (ONE, "trivy"), (ONE, "opvitals"), "at least", 8),
        ("conftest / 10 MB of charts", (CHARTS, "conftest"), (CHARTS, "opvitals"), "at least", 3),
        ("conftest / 10,000 Deployments", (STREAM, "conftest"), (STREAM, "opvitals"), "at least", 2),
        ("One file of 5,000 / one Deployment", (CONTEXT, "opvitals"), (ONE, "opvitals"), "at most", 4),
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
            results[work] = medians(work, Path(scratch), arguments.rounds, arguments.patience)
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
