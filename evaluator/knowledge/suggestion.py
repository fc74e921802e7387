"""A size that upstream suggests for a component. Only cures use it, so it never makes a finding."""

from ..kube.units import parse_quantity
from ..namedtuples import NamedTuple
from .versioned import Spec


class Suggestion(NamedTuple):
    cpu: float | None
    memory: float | None
    memory_limit: float | None
    where: str


def suggestion_from(spec: Spec) -> Suggestion:
    cpu, memory, memory_limit = (parse_quantity(str(spec.get(key, ""))) for key in ("cpu", "memory", "memoryLimit"))
    return Suggestion(cpu, memory, memory_limit, spec["in"])
