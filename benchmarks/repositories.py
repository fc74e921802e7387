"""Scans each git checkout in a folder beside libyaml's event stream, conftest and trivy, and prints medians.

usage: python benchmarks/repositories.py FOLDER [--rounds N] [--patience SECONDS] [--no-peers]
A peer that is not on PATH is left out. All peers run in their offline modes.
"""

import argparse
import compileall
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from inputs import one_deployment
from timing import OPVITALS, PEERS, Cost, Job, medians

import opvitals

# The least that any Python program has to do to read the files.
EVENT_STREAM = """
import sys, yaml
for path in open(sys.argv[1]).read().splitlines():
    try:
        for event in yaml.parse(open(path, "rb").read(), yaml.CSafeLoader):
            pass
    except yaml.YAMLError:
        pass
"""
ANY = (0, 1)


def opvitals_json(checkout: Path, *arguments: str) -> dict:
    return json.loads(
        subprocess.run([OPVITALS, *arguments, "--format", "json"], cwd=checkout, stdout=subprocess.PIPE).stdout
    )


def tracked_files(checkout: Path) -> list[str]:
    names = subprocess.check_output(["git", "ls-files", "-z"], cwd=checkout, text=True).split("\0")
    return [name for name in names if name.endswith((".yaml", ".yml", ".json")) and (checkout / name).is_file()]


def readable_by_conftest(checkout: Path, files: list[str]) -> list[str]:
    """conftest stops at the first file that it cannot parse, so it is given only the others."""
    if subprocess.run(["conftest", "parse", *files], cwd=checkout, capture_output=True).returncode == 0:
        return files
    half = len(files) // 2
    return readable_by_conftest(checkout, files[:half]) + readable_by_conftest(checkout, files[half:]) if half else []


def with_an_edit(checkout: Path, changed: str, scratch: Path) -> Path:
    """A copy, so that the checkout stays as it is."""
    shutil.copytree(checkout, scratch / "edited", symlinks=True)
    with open(scratch / "edited" / changed, "a") as file:
        file.write("\n# Edited.\n")
    return scratch / "edited"


def jobs(checkout: Path, scratch: Path, with_peers: bool) -> dict[str, Job]:
    files = tracked_files(checkout)
    (scratch / "all").write_text("\n".join(files))
    (scratch / "none").write_text("")
    # The hook is timed on a file that has something to report.
    changed = next((finding["path"] for finding in opvitals_json(checkout, "scan")["findings"]), files[0])
    hook = [OPVITALS, "scan", "--context", ".", changed]
    edited = with_an_edit(checkout, changed, scratch)
    found = {
        "start-up": Job([OPVITALS, "scan", one_deployment(scratch, 1)], scratch),
        "python": Job([sys.executable, "-c", EVENT_STREAM, str(scratch / "none")], checkout, (0,)),
        "events": Job([sys.executable, "-c", EVENT_STREAM, str(scratch / "all")], checkout, (0,)),
        "scan": Job([OPVITALS, "scan"], checkout, ANY),
        "cold": Job(hook, checkout, ANY, is_cold=True),
        "warm": Job(hook, checkout, ANY),
        "since": Job([OPVITALS, "scan", "--pre-commit"], edited, ANY),
        "sarif": Job([OPVITALS, "scan", "--pre-commit", "--format", "sarif"], edited, ANY),
    }
    if with_peers and shutil.which("conftest"):
        readable = readable_by_conftest(checkout, [name for name in files if not name.endswith(".json")])
        found["conftest"] = Job(["conftest", *PEERS["conftest"], *readable], checkout, ANY)
    if with_peers and shutil.which("trivy"):
        found["trivy"] = Job(["trivy", *PEERS["trivy"], "--misconfig-scanners", "kubernetes", "."], checkout, ANY)
    return found


def row(checkout: Path, costs: dict[str, Cost | None], patience: float) -> str:
    cpu = {name: cost.cpu for name, cost in costs.items() if cost}
    events = cpu["events"] - cpu["python"]
    cells = [checkout.name, f"{len(tracked_files(checkout)):,}", f"{events:.2f}", f"{cpu['start-up']:.2f}"]
    cells += [f"{cpu['scan']:.2f}", f"{(cpu['scan'] - cpu['start-up']) / events:.1f}", f"{costs['scan'].megabytes:.0f}"]
    cells += [f"{cpu['cold']:.2f}", f"{cpu['warm']:.2f}", f"{cpu['since']:.2f}", f"{cpu['sarif']:.2f}"]
    for peer in ("conftest", "trivy"):
        cells.append(f"{cpu[peer]:.2f}" if peer in cpu else f"over {patience:g}" if peer in costs else "")
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--patience", type=float, default=60, help="seconds after which a run is given up")
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(opvitals.__file__).parent, quiet=1)
    titles = ["Repository", "Files", "Event stream", "Start-up", "Whole scan", "In event streams", "Peak (MB)"]
    titles += ["Hook, cold", "Hook, warm", "--since, warm", "--since, SARIF", "conftest", "trivy"]
    print(f"| {' | '.join(titles)} |\n|{'---|' * len(titles)}")
    for checkout in sorted(path.parent for path in arguments.folder.resolve().glob("*/.git")):
        with tempfile.TemporaryDirectory() as scratch:
            costs = medians(jobs(checkout, Path(scratch), not arguments.no_peers), arguments.rounds, arguments.patience)
        print(row(checkout, costs, arguments.patience), flush=True)


if __name__ == "__main__":
    main()
