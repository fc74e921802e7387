"""opvitals scan"""

from __future__ import annotations

import os
import re
import sys
from argparse import Namespace
from importlib import import_module
from typing import TYPE_CHECKING

from ..errors import UserError
from ..files.tree import FILE, Disk
from ..files.writing import write_in_place
from ..report import text
from ..report.style import Style, style_for
from ..scan import Result
from ..syntax.file import EMPTY, FOREIGN
from .job import Job, report_unreadable

if TYPE_CHECKING:
    from ..change.records import Change

_MODULES = {"sarif": "sarif", "json": "plainjson", "github": "github", "gitlab": "gitlab"}


def run(arguments: Namespace) -> int:
    job = Job(arguments)
    change = _change(arguments, job)
    result = change.result if change else _with_unused_entries(job.scan(), job)
    if arguments.output:
        _refuse_an_input(arguments.output, job, result)
        write_in_place(arguments.output, _render(result, change, arguments).encode(errors="replace"))
    if arguments.output or arguments.format == "text":
        sys.stdout.write(text.render(result, style_for(sys.stdout), arguments.verbose, change))
    else:
        sys.stdout.write(_render(result, change, arguments))
        report_unreadable(result)
    return _exit_code(result, change, arguments)


def _exit_code(result: Result, change: Change | None, arguments: Namespace) -> int:
    if result.unreadable:
        return 2
    return int(result.reaches(arguments.fail_on) or (arguments.strict and not (change or result).is_complete))


def _change(arguments: Namespace, job: Job) -> Change | None:
    if arguments.since is None and not arguments.pre_commit:
        return None
    from .since import change_since

    # The other reports give the coverage of everything, or every finding.
    is_brief = arguments.format in ("text", "markdown") and not arguments.verbose
    return change_since(arguments.since, job, is_hook=arguments.pre_commit, may_narrow=is_brief)


def _with_unused_entries(result: Result, job: Job) -> Result:
    """If the hook is handed the configuration or the baseline, only a report on everything shows what is unused."""
    request = job.request
    named = {job.config.document.source.path, job.baseline_path}.intersection(request.paths)
    if not named or not request.context:
        return result
    whole = job.scan(request._replace(paths=(request.context,)))
    others = [finding for finding in result.findings if finding.location.path not in named]
    return result._replace(findings=[each for each in whole.findings if each.location.path in named] + others)


def _render(result: Result, change: Change | None, arguments: Namespace) -> str:
    if arguments.format == "text":
        return text.render(result, Style(), arguments.verbose, change)
    if arguments.format == "markdown":
        from ..report import markdown

        return markdown.render(result, change, _exit_code(result, change, arguments), arguments.verbose)
    module = import_module(f"..report.{_MODULES[arguments.format]}", __package__)
    report: str = module.render(result, change) if arguments.format in ("sarif", "json") else module.render(result)
    # A CI runner takes these for commands, wherever in a line they stand.
    return report if arguments.format == "github" else re.sub(r"#(?=#(?:vso)?\[)", r"\\u0023", report)


def _refuse_an_input(path: str, job: Job, result: Result) -> None:
    """An earlier report in a scanned folder was read too, but as nothing of ours."""
    disk = Disk()
    target = disk.resolve(os.path.abspath(path))
    if disk.kind(target) != FILE:
        return
    inputs = {job.config.document.source.path, job.baseline_path, *job.request.installed, *job.pack.own_files}
    inputs |= {path for cluster in job.request.observed for path in cluster.paths}
    inputs |= {file for file, reason in result.skipped.items() if reason not in (FOREIGN, EMPTY)}
    inputs |= {*result.checked, *result.found.used}
    if target in {disk.resolve(each) for each in inputs if each}:
        raise UserError(f"--output {path} is one of the inputs, and was left as it is")
