"""Searches a log for each rule's symptoms."""

import re
from typing import NamedTuple

from ..patterns import search_in_time
from ..rules.rule import Rule
from ..syntax.datafile import BUILT_IN, fail

MOST_CHARACTERS = 2_000_000
_WINDOW, _OVERLAP = 2000, 400


class Log(NamedTuple):
    pieces: dict[str, int]
    """Each different line with its first number. A long line is cut into pieces that overlap."""
    first_line: int
    """Above 1 if the log was too long to search whole. A crash is at the end."""


class Sighting(NamedTuple):
    line: int
    text: str
    """From where the symptom starts."""


def prepared(text: str) -> Log:
    start = max(len(text) - MOST_CHARACTERS, 0)
    first_line = text.count("\n", 0, start) + 1
    # Structured logs escape the quotes of the message inside them.
    tail = re.sub(r"\x1b\[[0-9;]*m", "", text[start:]).replace('\\"', '"')
    pieces: dict[str, int] = {}
    for number, line in enumerate(tail.split("\n"), first_line):
        for offset in range(0, max(len(line) - _OVERLAP, 1), _WINDOW - _OVERLAP):
            pieces.setdefault(line[offset : offset + _WINDOW], number)
    return Log(pieces, first_line if not start else max(first_line, 2))


def sightings(log: Log, rules: list[Rule]) -> dict[Rule, Sighting]:
    """The first line that shows each rule's symptoms."""
    by_pattern: dict[str, Sighting | None] = {}
    found = {}
    for rule in rules:
        for index, pattern in enumerate(rule.symptoms):
            if pattern not in by_pattern:
                try:
                    by_pattern[pattern] = _first(pattern, log, rule.document.source.path.startswith(BUILT_IN))
                except TimeoutError:
                    fail(rule.document, ("symptoms", index), "this pattern backtracks without end on the log")
        if seen := list(filter(None, map(by_pattern.get, rule.symptoms))):
            found[rule] = min(seen, key=lambda each: (each.line, -len(each.text)))
    return found


def _first(pattern: str, log: Log, is_trusted: bool) -> Sighting | None:
    search = re.compile(pattern).search
    for piece, number in log.pieces.items():
        if is_trusted and (match := search(piece)):
            return Sighting(number, piece[match.start() :])
        if not is_trusted and search_in_time(pattern, piece):
            return Sighting(number, piece)
    return None
