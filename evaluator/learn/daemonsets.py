"""Most DaemonSets are node agents. These are the signs that one is a controller."""

from ..knowledge.conventions import matches
from ..knowledge.versioned import Spec


def is_daemon_set(workload: Spec) -> bool:
    return workload.get("kind") == "DaemonSet"


def elects(workload: Spec) -> bool:
    settings = (*(workload.get("args") or ()), *(workload.get("env") or ()))
    names = (each if isinstance(each, str) else each.get("flag") or each.get("name") or "" for each in settings)
    return any(matches("electionSwitch", name.partition("=")[0]) for name in names)


def stands_for(workload: Spec, usual: Spec) -> bool:
    """Whether it is what `usual` becomes when the values ask for a DaemonSet."""
    is_asked_for = is_daemon_set(workload) and "== 'daemonset'" in (workload.get("if") or "").lower()
    is_alike = all(workload[key] == usual[key] for key in ("image", "containerName"))
    return is_asked_for and is_alike and not is_daemon_set(usual)


def usual_forms(workloads: dict[str, Spec]) -> dict[str, str]:
    """For each DaemonSet that stands for another workload, the key of that one."""
    return {key: other for key in workloads for other in workloads if stands_for(workloads[key], workloads[other])}
