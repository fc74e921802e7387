"""What a render shows about one workload's lock, as a few lines of text."""

import re
from collections.abc import Iterator
from typing import Any

from ...knowledge.conventions import conventions, matches
from ...knowledge.leases import ACCOUNT, ANY, BOUND, GRANT, NAMESPACE, UNSEEN
from ...kube.manifest import POD
from ...syntax.scalars import as_text
from ..lab.changes import value_at
from ..workloads.aspects import maps_in

Object = dict[str, Any]
Lines = dict[str, str]
_VERBS = ("create", "get", "update")
_FLAG = re.compile(r"(--?[A-Za-z][\w.-]*)(?:=(.*))?", re.S)


def name_of(data: Object) -> str:
    return str(value_at(data, ("metadata", "name")))


def lines_of(workload: Object, objects: list[Object], release_namespace: str) -> Lines:
    def namespace_of(data: Object) -> str:
        return str(value_at(data, ("metadata", "namespace")) or release_namespace)

    pod, namespace = value_at(workload, POD) or {}, namespace_of(workload)
    account = str(pod.get("serviceAccountName") or pod.get("serviceAccount") or "default")
    lines = {ACCOUNT: account, NAMESPACE: namespace}
    for position, container in enumerate(maps_in(pod.get("containers"))):
        settings = (*_variables(container, namespace), *_flags(container, namespace))
        lines |= {f"{position} {name}": text for name, text in settings if text and _is_about_the_lock(name)}
    grants = []
    for binding in objects:
        where = namespace_of(binding) if binding.get("kind") == "RoleBinding" else ANY
        subjects = maps_in(binding.get("subjects")) if str(binding.get("kind")).endswith("RoleBinding") else []
        if any((each.get("name"), str(each.get("namespace") or where)) == (account, namespace) for each in subjects):
            lines[BOUND] = "yes"
            kind, name = (value_at(binding, ("roleRef", key)) for key in ("kind", "name"))
            named = (each for each in objects if (each.get("kind"), name_of(each)) == (kind, name))
            role = next((each for each in named if kind == "ClusterRole" or namespace_of(each) == where), None)
            grants += [f"{where} {each}" for each in (_granted(role, objects) if role else _built_in(str(name)))]
    # A Lease that is there need not be created.
    grants += [f"{namespace_of(each)} {name_of(each)} create" for each in objects if each.get("kind") == "Lease"]
    return lines | {f"{GRANT} {index}": text for index, text in enumerate(grants)}


def _is_about_the_lock(name: str) -> bool:
    is_own_namespace = name == "--namespace" or (name.endswith("NAMESPACE") and "WATCH" not in name)
    return is_own_namespace or matches("lockName", name) or matches("lockNamespace", name)


def _variables(container: Object, namespace: str) -> Iterator[tuple[str, str]]:
    for variable in maps_in(container.get("env")):
        is_own = value_at(variable, ("valueFrom", "fieldRef", "fieldPath")) == "metadata.namespace"
        text = namespace if is_own else UNSEEN if variable.get("valueFrom") else str(variable.get("value") or "")
        yield str(variable.get("name")), text


def _flags(container: Object, namespace: str) -> Iterator[tuple[str, str]]:
    lists = (container.get(key) for key in ("command", "args"))
    words = [str(word) for listed in lists if isinstance(listed, list) for word in listed]
    variables = {f"$({name})": text for name, text in _variables(container, namespace)}
    for word, after in zip(words, [*words[1:], "-"], strict=False):
        if flag := _FLAG.fullmatch(word):
            text = flag[2] if flag[2] is not None else "" if after.startswith("-") else after
            yield f"--{flag[1].lstrip('-')}", variables.get(text, text)


def _built_in(role: str) -> list[str]:
    allows = conventions()["builtInRoles"].get(role)
    return [] if allows is False else [f"{ANY} {','.join(_VERBS) if allows else UNSEEN}"]


def _granted(role: Object, objects: list[Object]) -> Iterator[str]:
    """Each a name and verbs."""
    roles = [role]
    for selector in maps_in(value_at(role, ("aggregationRule", "clusterRoleSelectors"))):
        if not isinstance(wanted := selector.get("matchLabels"), dict):
            yield f"{ANY} {UNSEEN}"
            continue
        others = (each for each in objects if each.get("kind") == "ClusterRole")
        roles += [
            each for each in others if all(value_at(each, ("metadata", "labels", k)) == v for k, v in wanted.items())
        ]
    for rule in (rule for each in roles for rule in maps_in(each.get("rules"))):
        if _has(rule, "apiGroups", "coordination.k8s.io") and _has(rule, "resources", "leases"):
            names = rule["resourceNames"] if isinstance(rule.get("resourceNames"), list) else []
            # A request to create has no name yet, so a rule with names never allows one.
            verbs = [verb for verb in _VERBS if _has(rule, "verbs", verb) and not (names and verb == "create")]
            yield from (f"{as_text(name)} {','.join(verbs)}" for name in names or [ANY] if verbs)


def _has(rule: Object, field: str, wanted: str) -> bool:
    return isinstance(rule.get(field), list) and (wanted in rule[field] or "*" in rule[field])
