"""What each release of a learned chart renders about its workloads' locks. docs/learning.md has the format."""

import json
import os
from collections.abc import Iterator
from functools import cache

from ..files.tree import MISSING, Disk
from ..syntax.datafile import BUILT_IN
from .learned import LEASES, read_own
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


@cache
def _built_in(path: str) -> list[tuple[Version, Spec]]:
    return list(states_in(json.loads(Disk().read(path))))


def leases_at(folder: str, chart: str, release: Version) -> tuple[Spec, bool]:
    """With whether that is certain. A release that was not learned is taken to be like the one before it."""
    path = os.path.join(folder or BUILT_IN, LEASES, f"{chart}.json")
    if Disk().kind(path) == MISSING:
        return {}, False
    states = _built_in(path) if (folder or BUILT_IN) == BUILT_IN else list(states_in(read_own(path)))
    before = next((state for number, state in reversed(states) if number <= release), {})
    after = next((state for number, state in states if number >= release), None)
    return before, before == after
