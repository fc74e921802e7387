"""The kubelet's events, in both API groups. A message may quote a command or its output, so it is only classified."""

import re
from collections.abc import Iterator
from typing import Any

from ..kube.units import MEMORY, parse_quantity
from .fields import at, number_at, text_at
from .records import FAILED, KILLED, REFUSED, TIMED_OUT, ProbeFailure, Record, Use, Whose

_FAILURE = re.compile(r"(Liveness|Readiness|Startup) probe (?:failed|errored)")
_KILLING = re.compile(r"Container (\S+) failed (liveness|startup) probe")
_TIMEOUT = re.compile(r"deadline exceeded|Timeout exceeded|i/o timeout|timed out|timeout:|DeadlineExceeded")
_USING = re.compile(r"Container (\S+) was using ([0-9]\w*),")


def of_event(data: Any) -> Iterator[Record]:
    about = at(data, "involvedObject") or at(data, "regarding")
    if text_at(about, "kind") != "Pod":
        return
    namespace = text_at(about, "namespace") or text_at(data, "metadata", "namespace")
    container = text_at(about, "fieldPath").partition("{")[2].removesuffix("}")
    whose = Whose(namespace, container, pod=text_at(about, "name"))
    message, name = text_at(data, "message") or text_at(data, "note"), text_at(data, "metadata", "name")
    times = int(number_at(data, "series", "count") or number_at(data, "count") or number_at(data, "deprecatedCount"))
    if failure := _FAILURE.match(message):
        yield ProbeFailure(whose, failure[1].lower(), _outcome(message), times or 1, name)
    elif killing := _KILLING.match(message):
        yield ProbeFailure(whose._replace(container=killing[1]), killing[2], KILLED, times or 1, name)
    elif text_at(data, "reason") == "Evicted":
        yield from eviction(namespace, whose.pod, message)


def _outcome(message: str) -> str:
    if "connection refused" in message:
        return REFUSED
    return TIMED_OUT if _TIMEOUT.search(message) else FAILED


def eviction(namespace: str, pod: str, message: str) -> Iterator[Use]:
    """The kubelet names each container that used more than its request."""
    if "low on resource: memory" not in message:
        return
    for container, written in _USING.findall(message):
        if amount := parse_quantity(written):
            whose = Whose(namespace, container, pod)
            yield Use(whose, MEMORY, amount, "when it was evicted from a node short of memory", is_eviction=True)
