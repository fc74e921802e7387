"""Kills, restarts and failed probes, as facts that quote them."""

from collections import Counter
from collections.abc import Mapping

from ...kube.probes import PROBE_FIELDS
from ...namedtuples import NamedTuple
from ...observed.records import FAILED, KILLED, REFUSED, TIMED_OUT, Ending, Instance, Observed, Pod
from ..fact import Fact, Facts

_OOM = "OOMKilled"
# SIGKILL and SIGTERM, as from the kubelet after a failed probe.
_SIGNALS = (137, 143)


class _Kill(NamedTuple):
    limit: float
    words: str
    is_defaulted: bool = False


def trouble_facts(seen: list[Observed], facts: Mapping[str, Fact]) -> Facts:
    pods = [each for observed in seen for each in observed.pods]
    found = _restarts(pods) | _oom_kills(seen, pods) | _probe_failures(seen, pods, facts)
    is_evicted = any(use.is_eviction for observed in seen for use in observed.uses)
    signs = ("oom", "crashes", "liveness_slow", "readiness_slow", "start_slow", "probe_kills")
    is_troubled = is_evicted or any(f"observed.{name}" in found for name in signs) or _was_killed(pods)
    return found | {"observed.evicted": Fact(is_evicted), "observed.troubled": Fact(is_troubled)}


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def _ending(ending: Ending) -> str:
    return f"{ending.reason or 'an exit'} with code {ending.exit_code}" + (f" on {ending.day}" if ending.day else "")


def _was_killed(pods: list[tuple[Pod, Instance]]) -> bool:
    return any(each.restarts > 1 and each.ending and each.ending.exit_code in _SIGNALS for _, each in pods)


def _restarts(pods: list[tuple[Pod, Instance]]) -> Facts:
    if not pods:
        return {}
    instances = [instance for _, instance in pods]
    facts = {
        "observed.pods": Fact(sum(not pod.is_over for pod, _ in pods)),
        "observed.restarts": Fact(sum(each.restarts for each in instances)),
    }
    endings = [(each.restarts, each.ending) for each in instances if each.restarts and each.ending]
    crashes = [(count, end) for count, end in endings if end.reason == "Error" and end.exit_code not in _SIGNALS]
    if endings:
        facts["observed.ending"] = Fact(_ending(max(crashes or endings)[1]))
    if crashes:
        facts["observed.crashes"] = Fact(sum(count for count, _ in crashes))
    return facts


def _oom_kills(seen: list[Observed], pods: list[tuple[Pod, Instance]]) -> Facts:
    """Of several, the one at the highest limit says most."""
    kills = [_Kill(kill.limit, "KRR reports a kill") for observed in seen for kill in observed.kills]
    for pod, instance in pods:
        if instance.ending and instance.ending.reason == _OOM:
            restarts = f", and has restarted {_times(instance.restarts)}" if instance.restarts else ""
            words = f"pod {pod.namespace}/{pod.name} ended as {_ending(instance.ending)}{restarts}"
            kills.append(_Kill(instance.resources.get("limits.memory", 0), words, pod.is_defaulted))
    if not kills:
        return {}
    limit, words, is_defaulted = max(kills)
    return {
        "observed.oom": Fact(words),
        "observed.oom_limit": Fact(limit or None),
        "observed.defaulted": Fact(is_defaulted),
    }


def _probe_failures(seen: list[Observed], pods: list[tuple[Pod, Instance]], facts: Mapping[str, Fact]) -> Facts:
    counts: Counter[tuple[str, str]] = Counter()
    for failure in (each for observed in seen for each in observed.failures):
        if not _is_relaxed(failure.probe, pods, facts):
            counts[failure.probe, failure.outcome] += failure.times

    def quoted(probe: str, *outcomes: str) -> str:
        told = [f"{outcome} {_times(counts[probe, outcome])}" for outcome in outcomes if counts[probe, outcome]]
        return f"its {probe} probe {' and '.join(told)}" if told else ""

    # A startup or readiness probe is meant to be refused while the container starts, and so is no sign by itself.
    is_restarted = counts["startup", KILLED] or any(instance.restarts for _, instance in pods)
    startup = quoted("startup", TIMED_OUT, REFUSED, FAILED, KILLED) if is_restarted else ""
    has_no_startup_probe = not facts["startup.present"].value
    quotes = {
        "observed.liveness_slow": quoted("liveness", TIMED_OUT),
        "observed.readiness_slow": quoted("readiness", TIMED_OUT),
        "observed.liveness_failing": quoted("liveness", TIMED_OUT, FAILED, KILLED),
        "observed.start_slow": quoted("liveness", REFUSED, FAILED) if has_no_startup_probe else startup,
        "observed.probe_kills": quoted("liveness", KILLED) or quoted("startup", KILLED),
    }
    found = {name: Fact(words) for name, words in quotes.items() if words}
    if "observed.probe_kills" in found:
        found["observed.killed_by"] = Fact("liveness" if counts["liveness", KILLED] else "startup")
    return found


def _is_relaxed(probe: str, pods: list[tuple[Pod, Instance]], facts: Mapping[str, Fact]) -> bool:
    """Whether the files already allow more than the probe that failed."""
    running = [instance.probes for _, instance in pods if f"{probe}.timeout" in instance.probes]
    if not running:
        return False
    if probe == "liveness" and facts["startup.present"].value and not any("startup.timeout" in p for p in running):
        return True
    names = (f"{probe}.{field}" for field in PROBE_FIELDS)
    return any((facts[name].value or 0) > max(each[name] for each in running) for name in names)
