"""Regular expressions that are compiled on first use: a hook's run needs few, and start-up is what its user feels."""

import re
from collections.abc import Iterator
from typing import Any, cast

PATIENCE = 1
"""The seconds that a pattern from a user's file may take."""


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = (pattern, flags)

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(*self._arguments), name)
        setattr(self, name, method)
        return method


def search_in_time(pattern: str, text: str) -> bool:
    """For a pattern from a user's file, which may backtrack without end. Raises TimeoutError or ValueError."""
    import regex as interruptible

    try:
        return interruptible.search(pattern, text, timeout=PATIENCE) is not None
    except (interruptible.error, OverflowError, RecursionError) as error:
        raise ValueError(str(error)) from None


def at_line_starts(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    """The span of each match within a line, for a pattern that starts with a line break, which is quicker than ^.

    The first line counts too, and the spans leave the break out.
    """
    if first := pattern.match("\n" + text[: text.find("\n") + 1 or None]):
        yield 0, first.end() - 1
    for match in pattern.finditer(text):
        yield match.start() + 1, match.end()


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    return cast("re.Pattern[str]", _Lazy(pattern, flags))
