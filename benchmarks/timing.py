"""Times programs side by side. Linux only."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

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


class Job(NamedTuple):
    command: list[str]
    folder: Path
    codes: tuple[int, ...] = (1,)
    """The exit codes with which its time means something. By default it must find a fault."""
    is_cold: bool = False
    """Whether each run starts with an empty cache."""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def measure(job: Job, cache: str, patience: float) -> Cost | None:
    """None if it did not finish in time."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryDirectory() as empty:
        environment = {**os.environ, "CKV_SKIP_PACKAGE_UPDATE_CHECK": "true"}
        environment["XDG_CACHE_HOME"] = empty if job.is_cold else cache
        start = time.perf_counter()
        process = subprocess.Popen(
            job.command, cwd=job.folder, stdout=output, stderr=output, env=environment, start_new_session=True
        )
        timer = threading.Timer(patience, os.killpg, (process.pid, signal.SIGKILL))
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode == -signal.SIGKILL:
            return None
        if process.returncode not in job.codes:
            output.seek(0)
            sys.exit(f"{job.command[:8]} gave exit {process.returncode}: {output.read()[-500:].decode()}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def medians(jobs: dict[str, Job], rounds: int, patience: float) -> dict[str, Cost | None]:
    """The jobs take turns, so that a busy moment slows them alike. The first round warms up and is not counted."""
    costs: dict[str, list[Cost | None]] = {name: [] for name in jobs}
    with tempfile.TemporaryDirectory() as cache:
        for _ in range(rounds + 1):
            for name, job in jobs.items():
                costs[name].append(None if None in costs[name] else measure(job, cache, patience))
    return {
        name: None if None in runs else Cost(*map(statistics.median, zip(*runs[1:], strict=True)))
        for name, runs in costs.items()
    }
