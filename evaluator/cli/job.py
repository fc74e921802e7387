"""What the commands that scan have in common: their input options, turned into a scan that can be run."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from ..accept import baseline
from ..config import load_config, nearest_file
from ..errors import UserError
from ..files import limits
from ..files.tree import Disk, FileTree
from ..knowledge.versions import parse_range
from ..report.style import STDIN, position, printable
from ..rules.load import ALWAYS_ON, Pack, load_pack, own_folders
from ..scan import Focus, Further, Result, scan
from ..sources.request import Request
from .progress import progress_line

if TYPE_CHECKING:
    from ..observed.records import Cluster
    from ..render.runs import Runs
    from ..syntax.memory import Memory


def read_stdin() -> bytes:
    if sys.stdin is None or sys.stdin.isatty():
        raise UserError("- reads standard input, but nothing is piped in")
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1)


def pack_for(arguments: Namespace) -> Pack:
    config = load_config(arguments.config)
    return load_pack(config, own_folders(config, arguments.policies))


class Job:
    def __init__(self, arguments: Namespace) -> None:
        self.config = load_config(arguments.config)
        self.config.is_pedantic |= arguments.pedantic
        self._memory = _remembered(os.path.abspath(arguments.context)) if arguments.context else None
        self.pack = load_pack(self.config, own_folders(self.config, arguments.policies), self._memory)
        self.request = _request(arguments)._replace(
            render=arguments.render or self.config.data.get("render", False),
            observed=observed_in(self.config.observed() | {"": _absolute(arguments.observed)}),
        )
        self.runs: Runs = {}
        self._named_baseline = arguments.baseline
        nearest = None if arguments.baseline or arguments.config else nearest_file(baseline.FILE_NAME)
        self.baseline_path = os.path.abspath(arguments.baseline or nearest or self.config.path(baseline.FILE_NAME))

    def accepted(self) -> baseline.Baseline:
        return baseline.Baseline(self.baseline_path, must_exist=bool(self._named_baseline))

    def scan(
        self,
        request: Request | None = None,
        tree: FileTree | None = None,
        with_baseline: bool = True,
        memory: Memory | None = None,
        further: Further | None = None,
        focus: Focus | None = None,
    ) -> Result:
        request, accepted = request or self.request, self.accepted() if with_baseline else None
        memory = memory or self._memory
        tree = tree or Disk()
        with progress_line() as progress:
            result = scan(request, tree, self.config, self.pack, accepted, memory, progress, self.runs, further, focus)
        if memory:
            memory.save()
        return result


def observed_in(exports: dict[str, tuple[str, ...]]) -> tuple[Cluster, ...]:
    """`exports` are the paths, by cluster."""
    if not any(exports.values()):
        return ()
    from ..observed.exports import read_cluster

    return tuple(read_cluster(name, paths) for name, paths in exports.items() if paths)


def _remembered(context: str) -> Memory | None:
    """Only a scan with a context is run again and again on files that have not changed."""
    from ..files.cache import CacheFile
    from ..syntax.memory import Memory

    cache = CacheFile(context)
    return Memory(cache) if cache.is_usable else None


def _request(arguments: Namespace) -> Request:
    paths = arguments.paths or ([] if arguments.values else ["."])
    piped = None
    if "-" in paths:
        name = os.path.abspath(arguments.stdin_name) if arguments.stdin_name else STDIN
        # Under the name of its own values file, a render's findings already land in that file.
        piped = (STDIN if name in map(os.path.abspath, arguments.values) else name, read_stdin())
    elif arguments.stdin_name:
        raise UserError("--stdin-name names piped input; add - to the paths")
    name, at, version = arguments.chart.partition("@")
    if at and (not name or not parse_range(version)):
        raise UserError(f"--chart {arguments.chart}: write NAME or NAME@VERSION, such as {name or 'my-chart'}@1.2.3")
    if "-" in (*arguments.values, *arguments.installed, *arguments.observed):
        raise UserError("-f, --installed and --observed take a file; only a PATH can be -")
    return Request(
        paths=_absolute(paths),
        chart=arguments.chart.rpartition("/")[2],
        values=_absolute(arguments.values),
        installed=_absolute(arguments.installed),
        context=os.path.abspath(arguments.context) if arguments.context else "",
        piped=piped,
    )


def _absolute(paths: list[str]) -> tuple[str, ...]:
    return tuple(os.path.abspath(path) for path in paths if path != "-")


def report_unreadable(result: Result) -> int:
    """For commands whose report is not about findings. Gives the exit code that the input calls for."""
    for finding in result.findings:
        if finding.rule.id == ALWAYS_ON:
            print(f"opvitals: {position(finding.location)}: {printable(finding.message)}", file=sys.stderr)
    return 2 if result.unreadable else 0
