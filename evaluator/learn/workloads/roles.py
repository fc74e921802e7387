"""Which of a chart's containers are controllers or servers. A curated profile overrules this."""

from typing import Any

from ...errors import Unreadable
from ...knowledge.conventions import matches
from ..lab.changes import value_at
from .aspects import Seen, maps_in, objects_in
from .study import Identity

CONTROLLER = "controller"
SERVER = "server"
SIDECAR = "sidecar"
AGENT = "agent"
OTHER = "other"


def roles_of(containers: dict[Identity, Seen], render: str) -> dict[Identity, str]:
    try:
        objects = list(objects_in(render))
    except Unreadable:
        objects = []
    roles = {}
    for key, seen in containers.items():
        best = min(_rank(each) for (workload, _), each in containers.items() if workload == key[0])
        roles[key] = _role(seen, _rank(seen) == best, objects)
    return roles


def _rank(seen: Seen) -> tuple[bool, bool, int]:
    """A pod's main container is the one that its workload is named after, or else the first that is no sidecar."""
    image = seen.repository.rpartition("/")[2]
    return f"-{image}-" not in f"-{seen.workload_name}-", _is_usual_sidecar(seen), seen.position


def _is_usual_sidecar(seen: Seen) -> bool:
    return any(matches("sidecar", name) for name in (seen.name, seen.repository.rpartition("/")[2]))


def _role(seen: Seen, is_main: bool, objects: list[dict[str, Any]]) -> str:
    image = seen.repository.rpartition("/")[2]
    elects = any(" " in name and matches("electionSign", name.partition(" ")[2]) for name in seen.aspects)
    is_named_so = any(matches("tellingName", name) for name in (seen.name, image))
    if not is_main and not elects and not is_named_so:
        return SIDECAR
    has_company = len(maps_in(value_at(seen.workload, ("spec", "template", "spec", "containers")))) > 1
    if _is_usual_sidecar(seen) and has_company and not is_named_so:
        return SIDECAR
    if any(matches("admissionWebhook", name) for name in (seen.workload_name, image)):
        return SERVER
    if matches("userInterface", seen.workload_name):
        return OTHER
    verbs = _verbs(seen.workload, objects)
    if elects:
        return CONTROLLER
    if _is_called_by_the_api_server(seen.workload, objects) and not is_named_so:
        return SERVER
    if is_named_so or matches("tellingName", seen.workload_name):
        return CONTROLLER
    # A monitoring agent watches only to find what to collect from.
    if matches("turnTaker", image):
        return OTHER
    if verbs & {"watch", "*"} or ("list" in verbs and verbs & {"update", "patch"}):
        return SERVER if matches("metricsServer", image) else CONTROLLER
    return OTHER


def _name(data: Any) -> Any:
    return value_at(data, ("metadata", "name"))


def _verbs(workload: dict[str, Any], objects: list[dict[str, Any]]) -> set[str]:
    account = value_at(workload, ("spec", "template", "spec", "serviceAccountName"))
    bindings = (each for each in objects if any(s.get("name") == account for s in maps_in(each.get("subjects"))))
    bound = [(value_at(each, ("roleRef", "kind")), value_at(each, ("roleRef", "name"))) for each in bindings]
    rules = (
        rule for each in objects if (each.get("kind"), _name(each)) in bound for rule in maps_in(each.get("rules"))
    )
    verbs = {str(verb) for rule in rules if isinstance(rule.get("verbs"), list) for verb in rule["verbs"]}
    return verbs | ({"*"} if ("ClusterRole", "cluster-admin") in bound else set())


def _is_called_by_the_api_server(workload: dict[str, Any], objects: list[dict[str, Any]]) -> bool:
    called = [value_at(each, ("spec", "service", "name")) for each in objects if each.get("kind") == "APIService"]
    hooks = (hook for each in objects for hook in maps_in(each.get("webhooks")))
    called += [value_at(hook, ("clientConfig", "service", "name")) for hook in hooks]
    labels = value_at(workload, ("spec", "template", "metadata", "labels"))
    for service in (each for each in objects if each.get("kind") == "Service" and _name(each) in called):
        selector = value_at(service, ("spec", "selector"))
        if (
            isinstance(selector, dict)
            and isinstance(labels, dict)
            and all(labels.get(k) == selector[k] for k in selector)
        ):
            return True
    return False
