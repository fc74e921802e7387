"""Colour, width and safe characters for text that people read."""

import os
import re
from collections.abc import Iterable
from typing import IO

from ..files.paths import shown
from ..namedtuples import NamedTuple
from ..syntax.document import Location

STDIN = os.path.join(os.sep, "<stdin>")
"""The path of piped input that was given no name."""
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
# The first character of ::error::, ##[error] and ##vso[task.complete].
_COMMAND = r"(?<!\S):(?=:[A-Za-z])|#(?=#(?:vso)?\[)"
_CODES = {"bold": "1", "dim": "2", "error": "1;31", "warning": "1;33", "note": "1;36", "good": "32"}


class Style(NamedTuple):
    colour: bool = False
    width: int = 0
    """0 leaves lines whole, for logs and grep."""

    @property
    def room(self) -> int:
        """For a list of names, which is cut short even where lines are left whole."""
        return self.width or 160

    def paint(self, text: str, kind: str) -> str:
        return f"\x1b[{_CODES[kind]}m{text}\x1b[0m" if self.colour and text else text

    def wrap(self, text: str, indent: str = "", hanging: str = "") -> str:
        if not self.width:
            return indent + printable(text)
        from textwrap import fill

        return fill(
            printable(text),
            self.width,
            initial_indent=indent,
            subsequent_indent=indent + hanging,
            break_long_words=False,
            break_on_hyphens=False,
        )


def style_for(stream: IO[str]) -> Style:
    is_terminal = stream.isatty()
    columns = os.environ.get("COLUMNS", "")
    width = int(columns) if columns.isascii() and columns.isdigit() else _terminal_width(stream) if is_terminal else 0
    colour = is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Style(colour, width and min(max(width, 40), 120))


def _terminal_width(stream: IO[str]) -> int:
    try:
        return os.get_terminal_size(stream.fileno()).columns or 80
    except OSError:
        return 80


def printable(text: str) -> str:
    """A file must not be able to send escape sequences to the terminal, or commands to a CI runner."""
    if not text.isprintable():
        text = re.sub(_UNPRINTABLE, lambda match: " " if match[0] in "\t\n" else "?", text)
    return re.sub(_COMMAND, r"\g<0> ", text) if "::" in text or "##" in text else text


def file_name(path: str) -> str:
    return "<stdin>" if path == STDIN else printable(shown(path))


def position(location: Location) -> str:
    return f"{file_name(location.path)}:{location.line}:{location.column}"


def shortened(path: str, room: int) -> str:
    """The end of a path tells more than its start."""
    return path if len(path) <= room else f"...{path[3 - room :]}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Iterable[str], room: int) -> str:
    """As many of the names as fit, and at least one."""
    first, *others = dict.fromkeys(names)
    text = first
    for taken, name in enumerate(others):
        left = len(others) - taken
        if len(f"{text}, {name}" + (f" and {left - 1:,} more" if left > 1 else "")) > room:
            return f"{text} and {left:,} more"
        text += f", {name}"
    return text
