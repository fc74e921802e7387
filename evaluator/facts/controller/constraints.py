"""What else must move when a fact is raised, so that the result is valid."""

from collections.abc import Mapping
from typing import Any

from ...knowledge.expression import Undecided
from ...kube.units import CPU, MEMORY
from ..fact import NOT_APPLICABLE, Fact


def consequences(facts: Mapping[str, Fact], changes: dict[str, Any]) -> dict[str, float]:
    """The further changes that these need. Raises Undecided if a fact that might need one is unknown."""
    needed: dict[str, float] = {}

    def value(name: str) -> Any:
        fact = facts.get(name, NOT_APPLICABLE)
        if name in needed or name in changes:
            return needed.get(name, changes.get(name))
        if fact.unknown or (fact.value is None and name.startswith("election.")):
            raise Undecided(f"{name} is not known, and may have to move too")
        return fact.value

    for unit in (CPU, MEMORY):
        request, limit = f"requests.{unit}", f"limits.{unit}"
        if request in changes and value(limit) is not None and value(limit) < changes[request]:
            needed[limit] = changes[request]
    # client-go demands lease > renew > 1.2 x retry.
    if "election.retry" in changes and value("election.renew") <= 1.2 * changes["election.retry"]:
        needed["election.renew"] = 2 * changes["election.retry"]
    if "election.renew" in changes | needed and value("election.lease") <= value("election.renew"):
        needed["election.lease"] = 1.5 * value("election.renew")
    return needed
