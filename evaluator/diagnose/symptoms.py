"""Searches a log for each rule's symptoms."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from ..namedtuples import NamedTuple
from ..patterns import search_in_time
from ..rules.rule import Rule, Symptom
from ..syntax.datafile import BUILT_IN, fail

MOST_CHARACTERS = 2_000_000
_WINDOW, _OVERLAP = 2000, 400
_MOST_LINES = 100
_WITHOUT_DIGITS = str.maketrans("", "", "0123456789")


class Log(NamedTuple):
    pieces: dict[str, int]
    """Each different line with its first number. A long line is cut into pieces that overlap."""
    is_cut: bool
    """Whether it was too long to search whole. The end is kept, since a crash is there."""


class Sighting(NamedTuple):
    line: int
    text: str
    """From where the symptom starts."""
    whole: str


Sightings = dict[Rule, list[Sighting]]


def prepared(text: str) -> Log:
    start = max(len(text) - MOST_CHARACTERS, 0)
    first_line = text.count("\n", 0, start) + 1
    # Structured logs escape the quotes of the message inside them.
    tail = re.sub(r"\x1b\[[0-9;]*m", "", text[start:]).replace('\\\\\\"', '"').replace('\\"', '"')
    pieces: dict[str, int] = {}
    for number, line in enumerate(tail.split("\n"), first_line):
        for offset in range(0, max(len(line) - _OVERLAP, 1), _WINDOW - _OVERLAP):
            pieces.setdefault(line[offset : offset + _WINDOW], number)
    return Log(pieces, is_cut=start > 0)


def sightings(log: Log, rules: list[Rule]) -> Sightings:
    """What is only missing from a log, such as the word that a lease was won, counts if it shows nothing else."""
    return _sightings(log, rules, of_absence=False) or _sightings(log, rules, of_absence=True)


def _sightings(log: Log, rules: list[Rule], of_absence: bool) -> Sightings:
    by_symptom: dict[Symptom, list[Sighting]] = {}
    found = {}
    for rule in rules:
        is_trusted = rule.document.source.path.startswith(BUILT_IN)
        for index, symptom in enumerate(rule.symptoms):
            if symptom in by_symptom or bool(symptom.unless) != of_absence:
                continue
            try:
                is_void = symptom.unless and any(_search(symptom.unless, log, is_trusted))
                by_symptom[symptom] = [] if is_void else [*islice(_search(symptom.line, log, is_trusted), _MOST_LINES)]
            except TimeoutError:
                fail(rule.document, ("symptoms", index), "this pattern backtracks without end on the log")
        if seen := [each for symptom in rule.symptoms for each in by_symptom.get(symptom, ())]:
            found[rule] = sorted(seen, key=lambda each: (each.line, -len(each.text)))
    return found


def _search(pattern: str, log: Log, is_trusted: bool) -> Iterator[Sighting]:
    """Lines that differ only in their numbers count once."""
    search, known = re.compile(pattern).search, set()
    for piece in filter(search if is_trusted else partial(search_in_time, pattern), log.pieces):
        shape = piece.translate(_WITHOUT_DIGITS)
        if shape not in known:
            known.add(shape)
            match = search(piece) if is_trusted else None
            yield Sighting(log.pieces[piece], piece[match.start() if match else 0 :], piece)
