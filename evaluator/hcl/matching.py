"""Go's regular expressions, as regex(), regexall() and replace() use them."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from ..patterns import PATIENCE, regex
from .values import MOST_VALUES, Failure, Mark, Piece, Refusal, Value, listed, mapped, scalar, text_of

_TOKEN = regex(r"(?s)\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\$")
_COUNT = regex(r"\{([0-9]{1,9})")
_MULTILINE = regex(r"\(\?[isU]*m")
_REFERENCE = regex(r"\$(?:\$|(\w+)|\{(\w+)\})")
_MOST_PATTERN = 2000
_MOST_EXPANSION = 1_000_000


def _matches(pattern: str, text: str) -> Iterator[Any]:
    """Go's matcher never backtracks. Ours may, so it has a time limit."""
    import regex as interruptible

    # The library writes counted repeats out.
    if len(pattern) > _MOST_PATTERN or _written_out(pattern) > _MOST_EXPANSION:
        raise Refusal("a regular expression is too large")
    ends = {r"\z": r"\Z", "$": "$" if _MULTILINE.search(pattern) else r"\Z"}
    ours = _TOKEN.sub(lambda token: ends.get(token[0], token[0]), pattern)
    last_end = -1
    try:
        for count, match in enumerate(interruptible.finditer(ours, text, interruptible.ASCII, timeout=PATIENCE)):
            if count > MOST_VALUES:
                raise Refusal(f"a regular expression has more than {MOST_VALUES:,} matches")
            # Go takes no empty match right after another match, and no second match from one place.
            if match.end() > last_end:
                yield match
            last_end = match.end()
    except interruptible.error as error:
        raise Failure(f"a regular expression is not valid: {error}") from None
    except TimeoutError:
        raise Refusal(f"a regular expression takes more than {PATIENCE} second") from None


def _written_out(pattern: str) -> int:
    """At most. Only a repeat of a group can hold another repeat."""
    counts = [(int(each[1]) or 1, pattern[each.start() - 1] in ")}") for each in _COUNT.finditer(pattern)]
    return math.prod(count for count, is_outer in counts if is_outer) * (len(pattern) + sum(n for n, _ in counts))


def _captures(match: Any, mark: Mark) -> Value:
    if names := match.groupdict():
        return mapped({name: scalar(text, mark) for name, text in names.items()}, mark)
    return listed((scalar(text, mark) for text in match.groups()), mark) if match.groups() else scalar(match[0], mark)


def first(mark: Mark, pattern: Value, text: Value) -> Value:
    for match in _matches(text_of(pattern), text_of(text)):
        return _captures(match, mark)
    raise Failure("regex() finds no match")


def every(mark: Mark, pattern: Value, text: Value) -> Value:
    return listed((_captures(match, mark) for match in _matches(text_of(pattern), text_of(text))), mark)


def replacements(pattern: str, text: str, template: str, mark: Mark) -> Iterator[tuple[int, int, Iterable[Piece]]]:
    """Where each match starts and ends, and what takes its place."""
    for match in _matches(pattern, text):
        yield match.start(), match.end(), _expanded(template, match, mark)


def _expanded(template: str, match: Any, mark: Mark) -> Iterator[Piece]:
    groups = {str(number): text for number, text in enumerate((match[0], *match.groups()))} | match.groupdict()
    position = 0
    for reference in _REFERENCE.finditer(template):
        name = reference[1] or reference[2]
        yield Piece(template[position : reference.start()], mark)
        yield Piece(groups.get(name) or "" if name else "$", mark)
        position = reference.end()
    yield Piece(template[position:], mark)
