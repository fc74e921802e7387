"""What the commands that scan have in common: their input options, turned into a scan that can be run."""

import os
import sys
from argparse import Namespace
from collections.abc import Mapping

from ..accept import baseline
from ..config import load_config
from ..errors import UserError
from ..files import limits
from ..inputs import Request
from ..knowledge.versions import parse_range
from ..report.style import STDIN, position
from ..rules.load import ALWAYS_ON, load_pack
from ..scan import Result, scan
from ..sources.collect import Hints
from .progress import progress_line


def read_stdin() -> bytes:
    if sys.stdin is None or sys.stdin.isatty():
        raise UserError("- reads standard input, but nothing is piped in")
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1)


class Job:
    def __init__(self, arguments: Namespace, edits_values: bool = False) -> None:
        self.config = load_config(arguments.config)
        self.pack = load_pack(self.config, arguments.policies)
        self.request = _request(arguments, edits_values)
        self._named_baseline = arguments.baseline
        self.baseline_path = os.path.abspath(arguments.baseline or self.config.path(baseline.FILE_NAME))

    def scan(self, overlay: Mapping[str, bytes] | None = None, with_baseline: bool = True) -> Result:
        accepted = (
            baseline.Baseline(self.baseline_path, must_exist=bool(self._named_baseline)) if with_baseline else None
        )
        with progress_line() as progress:
            return scan(self.request, self.config, self.pack, accepted, overlay or {}, progress)


def _request(arguments: Namespace, edits_values: bool) -> Request:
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

    def absolute(given: list[str]) -> tuple[str, ...]:
        return tuple(os.path.abspath(path) for path in given if path != "-")

    if "-" in (*arguments.values, *arguments.installed):
        raise UserError("-f and --installed take a file; only a PATH can be -")
    chart = arguments.chart.rpartition("/")[2]
    hints = Hints(chart, absolute(arguments.values), absolute(arguments.installed), edits_values)
    return Request(absolute(paths), hints, os.path.abspath(arguments.context) if arguments.context else "", piped)


def report_unreadable(result: Result) -> int:
    """For commands whose report is not about findings. Gives the exit code that the input calls for."""
    for finding in result.findings:
        if finding.rule.id == ALWAYS_ON:
            print(f"opvitals: {position(finding.location)}: {finding.message}", file=sys.stderr)
    return 2 if result.unreadable else 0
