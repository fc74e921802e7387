"""Public reports of a program failing at one value of a setting."""

from ..kube.units import CPU, MEMORY, SECONDS, parse_duration, parse_quantity
from ..namedtuples import NamedTuple
from .versioned import Spec
from .versions import Version, in_range

UNITS = {
    "requests.cpu": CPU,
    "requests.memory": MEMORY,
    "limits.cpu": CPU,
    "limits.memory": MEMORY,
    "liveness.timeout": SECONDS,
    "liveness.hang": SECONDS,
    "readiness.timeout": SECONDS,
    "startup.allowance": SECONDS,
    "election.renew": SECONDS,
}
"""The facts that a report can be about. For each of them, more is safer."""


class Report(NamedTuple):
    url: str
    setting: str
    failed: float
    """In cores, bytes or seconds, like the fact."""
    cured: float | None
    what: str
    version: str
    scale: str
    is_outsized: bool
    holds_for: str
    """A range of versions, or empty for all."""

    def holds_at(self, release: Version | None) -> bool:
        """One that is about some versions says nothing of an unknown one."""
        return not self.holds_for or bool(release and in_range(release, self.holds_for))


def value_of(setting: str, written: object) -> float | None:
    parse = parse_duration if UNITS[setting] == SECONDS else parse_quantity
    return parse(str(written))


def report_from(spec: Spec) -> Report:
    setting = spec["setting"]
    return Report(
        url=spec["url"],
        setting=setting,
        failed=value_of(setting, spec["failed"]) or 0,
        cured=value_of(setting, spec["cured"]) if "cured" in spec else None,
        what=spec["what"],
        version=spec.get("version", ""),
        scale=spec.get("scale", ""),
        is_outsized=spec.get("outsized", False),
        holds_for=spec.get("holdsFor", ""),
    )
