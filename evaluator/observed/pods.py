"""Pods, as `kubectl get pods` writes them."""

import re
from collections.abc import Iterator
from typing import Any

from ..kube.probes import PROBE_FIELDS, PROBE_KINDS
from ..kube.units import CPU, MEMORY
from .events import eviction
from .fields import at, maps_at, number_at, quantity_at, text_at
from .records import Ending, Instance, Pod, Record

_MADE_BY = {"ReplicaSet": "Deployment", "ReplicationController": "DeploymentConfig"}
# The annotations that the VerticalPodAutoscaler's and the LimitRange's admission controllers add.
_RESIZED = "vpaUpdates"
_DEFAULTED = "kubernetes.io/limit-ranger"


def of_pod(data: Any) -> Iterator[Record]:
    namespace, name = text_at(data, "metadata", "namespace"), text_at(data, "metadata", "name")
    workload, kind = _workload(data, name)
    sidecars = [each for each in maps_at(data, "spec", "initContainers") if each.get("restartPolicy") == "Always"]
    listed = (*maps_at(data, "status", "containerStatuses"), *maps_at(data, "status", "initContainerStatuses"))
    statuses = {text_at(each, "name"): each for each in listed}
    labels = at(data, "metadata", "labels")
    yield Pod(
        namespace=namespace,
        name=name,
        workload=workload,
        kind=kind,
        labels={key: text_at(labels, key) for key in labels} if type(labels) is dict else {},
        account=text_at(data, "spec", "serviceAccountName"),
        is_resized=bool(text_at(data, "metadata", "annotations", _RESIZED)),
        is_defaulted=bool(text_at(data, "metadata", "annotations", _DEFAULTED)),
        is_over=text_at(data, "status", "phase") in ("Failed", "Succeeded"),
        containers=[
            _instance(each, statuses.get(text_at(each, "name")), at(data, "spec", "resources"))
            for each in (*maps_at(data, "spec", "containers"), *sidecars)
        ],
    )
    if text_at(data, "status", "reason") == "Evicted":
        yield from eviction(namespace, name, text_at(data, "status", "message"))


def _workload(data: Any, pod: str) -> tuple[str, str]:
    owners = maps_at(data, "metadata", "ownerReferences")
    owner = next((each for each in owners if each.get("controller")), owners[0] if owners else None)
    kind, name = text_at(owner, "kind"), text_at(owner, "name")
    if kind in _MADE_BY:
        return name.rpartition("-")[0] or name, _MADE_BY[kind]
    if kind == "Node":
        return pod.removesuffix(f"-{name}"), kind
    return (name, kind) if owner else (workload_of(pod), "Pod")


def workload_of(pod: str) -> str:
    """By the ways in which a Deployment, a StatefulSet and a DaemonSet name their pods."""
    of_deployment = r"-(?=[a-z]*[0-9]|[^aeiou-]+-)[a-z0-9]{5,10}-[a-z0-9]{5}"
    return re.sub(rf"({of_deployment}|-[0-9]+|-[bcdfghjklmnpqrstvwxz2456789]{{5}})$", "", pod)


def _instance(spec: Any, status: Any, shared: Any) -> Instance:
    # After a resize in place, only the status says what runs.
    resources = at(status, "resources") or at(spec, "resources") or shared
    sizes = {
        f"{section}.{unit}": size
        for section in ("requests", "limits")
        for unit in (CPU, MEMORY)
        if (size := quantity_at(resources, section, unit))
    }
    probes = {
        f"{kind}.{name}": number_at(probe, field) or default
        for kind in PROBE_KINDS
        if (probe := spec.get(f"{kind}Probe"))
        for name, (field, default) in PROBE_FIELDS.items()
    }
    restarts = int(number_at(status, "restartCount"))
    return Instance(text_at(spec, "name"), text_at(spec, "image"), sizes, probes, restarts, _ending(status))


def _ending(status: Any) -> Ending | None:
    ended = at(status, "state", "terminated") or at(status, "lastState", "terminated")
    if not ended:
        return None
    reason = re.sub(r"\W.*", "", text_at(ended, "reason")[:40], flags=re.S)
    day = re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text_at(ended, "finishedAt"))
    return Ending(reason, int(number_at(ended, "exitCode")), day[0] if day else "")
