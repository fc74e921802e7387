"""Semantic versions, and ranges as Helm, Flux and Argo CD write them."""

import re
from functools import lru_cache

from ..namedtuples import NamedTuple
from ..patterns import regex

_NUMBER = r"([0-9]{1,9})"
_VERSION = regex(rf"v?{_NUMBER}\.{_NUMBER}\.{_NUMBER}(?:[-+_][\w.+-]*)?")
_PART = r"([0-9]{1,9}|[xX*])"
_TERM = regex(rf"\s*(>=|<=|=>|=<|!=|~>|[<>=~^]?)\s*v?{_PART}(?:\.{_PART})?(?:\.{_PART})?(?:[-+][\w.+-]*)?[\s,]*")


class Version(NamedTuple):
    """Pre-release and build suffixes are dropped: `1.2.3-fips` has the facts of 1.2.3."""

    major: int
    minor: int
    patch: int

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}.{self.patch}"

    @property
    def series(self) -> tuple[int, int]:
        return self.major, self.minor


LOWEST = Version(0, 0, 0)
_BEYOND = Version(10**9, 0, 0)


@lru_cache(maxsize=4096)
def parse_version(text: str) -> Version | None:
    match = _VERSION.fullmatch(text.strip())
    return Version(*map(int, match.groups())) if match else None


def version(text: object) -> Version:
    """A version that a schema has already checked."""
    return parse_version(str(text)) or LOWEST


class Range(NamedTuple):
    intervals: tuple[tuple[Version, Version], ...]
    """Each includes its start and excludes its end."""

    def admits(self, candidate: Version) -> bool:
        return any(start <= candidate < end for start, end in self.intervals)

    def edges(self) -> set[Version]:
        return {edge for interval in self.intervals for edge in interval if edge < _BEYOND}


@lru_cache(maxsize=1024)
def parse_range(text: str) -> Range | None:
    # The form of all that the learner writes, and of most in profiles.
    if text.startswith("<") and text[1:].replace(".", "").isdigit() and (end := parse_version(text[1:])):
        return Range(((LOWEST, end),))
    return _parse_any_range(text)


def _parse_any_range(text: str) -> Range | None:
    intervals = []
    for alternative in text[:200].split("||"):
        terms = re.sub(r"(\S+)\s+-\s+(\S+)", r">=\1 <=\2", alternative).strip()
        start, end, position = LOWEST, _BEYOND, 0
        while position < len(terms) or not position:
            if not (term := _TERM.match(terms, position)):
                return None
            low, high = _interval(term[1], term.groups()[1:])
            start, end, position = max(start, low), min(end, high), term.end()
        intervals.append((start, end))
    return Range(tuple(intervals))


def _interval(operator: str, parts: tuple[str | None, ...]) -> tuple[Version, Version]:
    given: list[int] = []
    for part in parts:
        if not part or not part.isdigit():
            break
        given.append(int(part))
    low = Version(*[*given, 0, 0, 0][:3])

    def after(count: int) -> Version:
        """The first version that differs from `low` in its first `count` numbers."""
        return Version(*[*given[: count - 1], given[count - 1] + 1, 0, 0][:3]) if count else _BEYOND

    significant = next((index + 1 for index, number in enumerate(given) if number), len(given))
    return {
        ">=": (low, _BEYOND),
        ">": (after(len(given)), _BEYOND),
        "<": (LOWEST, low),
        "<=": (LOWEST, after(len(given))),
        "!=": (LOWEST, _BEYOND),
        "~": (low, after(min(len(given), 2))),
        "^": (low, after(significant)),
    }.get({"=>": ">=", "=<": "<=", "~>": "~"}.get(operator, operator), (low, after(len(given))))


def in_range(candidate: Version, text: str) -> bool:
    wanted = parse_range(text)
    return bool(wanted and wanted.admits(candidate))
