"""GitHub Actions workflow commands. Only ten of each level are shown, so the worst come first."""

from ..rules.judge import Finding
from ..scan import Result
from .coverage import gap_lines, tally
from .remarks import in_full
from .shared import full_message, repository_path, worst_first
from .style import Style, printable
from .text import summary

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}


def render(result: Result) -> str:
    lines = [*map(_command, worst_first(result.findings)), *gap_lines(result.coverage, Style(), in_full=False)]
    lines += [*map(printable, in_full(result.remarks)), tally(result.coverage), summary(result)]
    return "\n".join(filter(None, lines)) + "\n"


def _command(finding: Finding) -> str:
    path, line, column, end_column, _ = finding.location
    file = _property(printable(repository_path(path)))
    place = f"file={file},line={line},endLine={line},col={column},endColumn={end_column}"
    return f"::{_COMMANDS[finding.level]} {place},title={_property(finding.rule.id)}::{_data(full_message(finding))}"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
