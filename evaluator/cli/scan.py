"""opvitals scan"""

import os
import sys
from argparse import Namespace
from importlib import import_module

from ..errors import UserError
from ..report import text
from ..report.style import Style, style_for
from ..scan import Result
from .job import Job, report_unreadable

_MODULES = {"sarif": "sarif", "json": "plainjson", "github": "github", "gitlab": "gitlab"}


def run(arguments: Namespace) -> int:
    result = Job(arguments).scan()
    if arguments.output:
        _write(arguments.output, _render(result, arguments), result)
    if arguments.output or arguments.format == "text":
        sys.stdout.write(text.render(result, style_for(sys.stdout), arguments.verbose))
    else:
        sys.stdout.write(_render(result, arguments))
        report_unreadable(result)
    if result.unreadable:
        return 2
    return int(result.reaches(arguments.fail_on) or (arguments.strict and bool(result.undecided)))


def _render(result: Result, arguments: Namespace) -> str:
    if arguments.format == "text":
        return text.render(result, Style(), arguments.verbose)
    report: str = import_module(f"..report.{_MODULES[arguments.format]}", __package__).render(result)
    return report


def _write(path: str, report: str, result: Result) -> None:
    inputs = {*result.checked, *(file for subject in result.subjects for file in subject.files)}
    if os.path.isfile(path) and os.path.getsize(path) and os.path.realpath(path) in map(os.path.realpath, inputs):
        raise UserError(f"--output {path} is one of the inputs, and was left as it is")
    try:
        with open(path, "w", encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(report)
    except OSError as error:
        raise UserError(f"cannot write {path}: {str(error.strerror).lower()}") from None
