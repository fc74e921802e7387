"""What a controller uses, the sizes that follow from that, and the sizes that it really runs with."""

import math
from collections.abc import Mapping

from ...kube.units import CPU, MEMORY, show
from ...observed.records import Instance, Observed, Use
from ...tree.node import WRITTEN
from ..fact import Fact, Facts

# docs/observed.md and the words below state these.
_REQUEST_HEADROOM = 1.25
_LIMIT_HEADROOM = 2
_MI = 2**20
SIZES = ("requests.cpu", "requests.memory", "limits.cpu", "limits.memory")


def usage_facts(seen: list[Observed], oom_limit: float | None) -> Facts:
    uses = [use for observed in seen for use in observed.uses]
    highest = {unit: _highest(uses, unit) for unit in (CPU, MEMORY)}
    facts: Facts = {}
    for unit, use in highest.items():
        if use:
            facts[f"observed.{unit}"] = Fact(_rounded_up(use.amount, 0.001 if unit == CPU else _MI))
            facts[f"observed.{unit}_source"] = Fact(use.source)
            facts[f"suggested.{unit}"] = Fact(_size(use.amount * _REQUEST_HEADROOM, unit))
    if cpu := highest[CPU]:
        facts["suggested.cpu_limit"] = Fact(_size(cpu.amount * _LIMIT_HEADROOM, CPU))
    memory = highest[MEMORY]
    if peak := max(memory.amount if memory else 0, oom_limit or 0):
        facts["suggested.memory_limit"] = Fact(_size(peak * _LIMIT_HEADROOM, MEMORY))
    if oom_limit and not memory:
        facts["suggested.memory"] = Fact(oom_limit)
    if uses:
        facts["observed.history"] = Fact(any(use.is_history for use in uses if use.unit == MEMORY))
    return facts | _why(highest, oom_limit, facts)


def _highest(uses: list[Use], unit: str) -> Use | None:
    return max((use for use in uses if use.unit == unit), key=lambda use: use.amount, default=None)


def _why(highest: Mapping[str, Use | None], oom_limit: float | None, facts: Facts) -> Facts:
    by_source: dict[str, list[str]] = {}
    for unit, use in highest.items():
        if use:
            amount = show(facts[f"observed.{unit}"].value, unit)
            by_source.setdefault(use.source, []).append(f"{amount} CPU" if unit == CPU else f"{amount} of memory")
    used = ", and ".join(f"{' and '.join(parts)} {source}" for source, parts in by_source.items())
    if not used:
        reached = f"It had reached {show(oom_limit or 0, MEMORY)} when it was killed, so the cure asks for no less."
        return {"suggested.why": Fact(reached)} if oom_limit else {}
    words = f"It used {used}. The cure asks for at least a quarter more as a request, and twice as much as a limit."
    if not all(use.is_history for use in highest.values() if use):
        words += " One sample is not a peak."
    return {"suggested.why": Fact(words)}


def _size(amount: float, unit: str) -> float:
    """A figure that a person would write."""
    if unit == CPU:
        return _rounded_up(amount, 0.01 if amount < 1 else 0.1)
    return _rounded_up(amount, (16 if amount < 1024 * _MI else 128) * _MI)


def _rounded_up(amount: float, step: float) -> float:
    return round(math.ceil(round(amount / step, 6)) * step, 3)


def running_facts(seen: list[Observed], facts: Mapping[str, Fact], is_guessed: bool) -> Facts:
    """`is_guessed` if the files were read by convention, so that the chart may not read those keys at all."""
    pods = [(pod, instance) for observed in seen for pod, instance in observed.pods]
    if any(pod.is_resized for pod, _ in pods):
        return {}
    instances = [instance for pod, instance in pods if not pod.is_over]
    found = {f"effective.{name}": Fact(facts[name].value) for name in SIZES if not facts[name].unknown}
    if not instances:
        return found
    # During a rollout, the pod that is most like the files is the new one.
    nearest = min(instances, key=lambda each: len(_differing(each, facts)))
    found |= {f"effective.{name}": Fact(size) for name, size in nearest.resources.items() if facts[name].unknown}
    if differing := _differing(nearest, facts):
        words = [_difference(name, nearest, facts[name]) for name in differing]
        written = [name for name in SIZES if facts[name].origin == WRITTEN and facts[name].value]
        found["observed.differs"] = Fact(words, facts[differing[0]].place)
        found["observed.unread"] = Fact(is_guessed and bool(written) and set(written) <= set(differing))
    return found


def _differing(instance: Instance, facts: Mapping[str, Fact]) -> list[str]:
    """What the files write comes first."""
    known = (name for name in SIZES if not facts[name].unknown)
    names = [name for name in known if (facts[name].value or 0) != instance.resources.get(name, 0)]
    return sorted(names, key=lambda name: facts[name].origin != WRITTEN)


def _difference(name: str, instance: Instance, fact: Fact) -> str:
    unit = name.partition(".")[2]
    running, written = (show(size, unit) if size else "none" for size in (instance.resources.get(name), fact.value))
    return f"{name} is {running} instead of {written}"
