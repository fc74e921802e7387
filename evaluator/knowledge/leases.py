"""What each release of a learned chart renders about its workloads' locks. docs/learning.md has the format."""

from collections.abc import Iterator

from .versioned import Spec, changed
from .versions import Version, version

DEFAULTS = "(defaults)"
ACCOUNT = "account"
NAMESPACE = "namespace"
BOUND = "bound"
GRANT = "grant"
ANY = "*"
"""In a grant: every namespace, or every name."""
UNSEEN = "?"
"""In a grant: the verbs of a role that the chart binds and does not hold."""


def states_in(table: Spec) -> Iterator[tuple[Version, Spec]]:
    """Oldest first."""
    state: Spec = {}
    for number, change in table.get("releases", {}).items():
        state = changed(state, change)
        yield version(number), state


class Leases:
    def __init__(self, table: Spec) -> None:
        self._states = list(states_in(table))

    def at(self, release: Version) -> tuple[Spec, bool]:
        """With whether that is certain. A release that was not learned is taken to be like the one before it."""
        before = next((state for number, state in reversed(self._states) if number <= release), {})
        after = next((state for number, state in self._states if number >= release), None)
        return before, before == after
