"""Expected failures."""

from collections.abc import Iterable


class UserError(Exception):
    """Bad usage, configuration or policy. Ends the run with its message and exit code 2."""


class Unreadable(Exception):
    """Input that cannot be read, with the offset of the cause in its text."""

    def __init__(self, cause: str, offset: int = 0, is_syntax: bool = False) -> None:
        super().__init__(cause)
        self.cause = cause
        self.offset = offset
        self.is_syntax = is_syntax
        """It is text within the limits, but not valid YAML."""


def suggest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str:
    """A sentence naming the nearest choices, with a leading space; empty if nothing is near."""
    from difflib import SequenceMatcher

    ratios = {choice: SequenceMatcher(None, word[:100], choice).ratio() for choice in sorted(choices)}
    cutoff = max(likeness, max(ratios.values(), default=0) - 0.1)
    nearest = sorted((choice for choice in ratios if ratios[choice] >= cutoff), key=lambda c: -ratios[c])[:3]
    return f" Did you mean {' or '.join(nearest)}?" if nearest else ""
