"""Gathers what several exports say about each container of each workload."""

from collections import defaultdict

from .pods import workload_of
from .records import Observed, OomKill, Pod, ProbeFailure, Record, Use, Whose


def joined(records: list[Record]) -> list[Observed]:
    pods = [each for each in records if isinstance(each, Pod)]
    containers = _Containers(pods)
    for record in dict.fromkeys(each for each in records if not isinstance(each, Pod)):
        if not (observed := containers.of(record.whose)):
            continue
        if isinstance(record, ProbeFailure):
            observed.failures.append(record)
        elif isinstance(record, Use):
            observed.uses.append(record)
        elif isinstance(record, OomKill):
            observed.kills.append(record)
    return list(containers.known.values())


class _Containers:
    def __init__(self, pods: list[Pod]) -> None:
        self.known: dict[tuple[str, str, str], Observed] = {}
        self._pods: dict[str, list[Pod]] = defaultdict(list)
        self._of_workload: dict[tuple[str, str], Pod] = {}
        # Of a pod that is in two exports, the later counts.
        for pod in {(each.namespace, each.name): each for each in pods}.values():
            self._pods[pod.name].append(pod)
            self._of_workload[pod.namespace, pod.workload] = pod
            for instance in pod.containers if pod.kind != "Job" else ():
                self._entry(pod.namespace, pod.workload, instance.name).pods.append((pod, instance))

    def _entry(self, namespace: str, workload: str, container: str) -> Observed:
        key = (namespace, workload, container)
        if key not in self.known:
            self.known[key] = Observed(*key, pods=[], failures=[], uses=[], kills=[])
        return self.known[key]

    def of(self, whose: Whose) -> Observed | None:
        """None if it is a Job's, or may be any of several."""
        pods = [each for each in self._pods.get(whose.pod, ()) if whose.namespace in ("", each.namespace)]
        if len(pods) > 1:
            return None
        namespace = pods[0].namespace if pods else whose.namespace
        workload = pods[0].workload if pods else whose.workload or workload_of(whose.pod)
        sibling = self._of_workload.get((namespace, workload))
        if sibling and (sibling.kind == "Job" or (not whose.container and len(sibling.containers) != 1)):
            return None
        container = whose.container or (sibling.containers[0].name if sibling else "")
        return self._entry(namespace, workload, container)
