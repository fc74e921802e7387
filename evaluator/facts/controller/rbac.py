"""Whether a controller's ServiceAccount may hold its lock."""

from collections.abc import Iterator

from ...knowledge.conventions import conventions
from ...kube.manifest import Manifest
from ...kube.nearness import SAME_FOLDER, closeness
from ...tree.node import Node
from ..fact import ABSENT, Fact
from .settings import Container

_VERBS = ("get", "create", "update")
_LEASES = ("coordination.k8s.io", "leases")
_OLDER_LOCKS = (("", "configmaps"), ("", "endpoints"))
_EVERYTHING = Node({"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]})


def account_of(container: Container) -> str:
    return container.pod.child("serviceAccountName").text or container.pod.child("serviceAccount").text or "default"


def may_watch(container: Container) -> bool:
    rules = (rule for binding in _bindings(container) for rule in _rules(binding, container) or [])
    return any(_lists(rule, "verbs", "watch") for rule in rules)


def denied_verbs(container: Container, needs_lease: bool) -> Fact:
    """The verbs on Leases that its roles lack. Absent if its RBAC is kept somewhere else."""
    bindings = _bindings(container)
    scope = container.manifest.scope
    own = [binding for binding in bindings if closeness(scope, binding.scope) >= SAME_FOLDER]
    if not own:
        return ABSENT
    granted = [_rules(binding, container) for binding in bindings]
    rules = [rule for each in granted for rule in each or []]
    lacking = {
        lock: [v for v in _VERBS if not any(_allows(r, lock, v) for r in rules)] for lock in (_LEASES, *_OLDER_LOCKS)
    }
    if not all(lacking[lock] for lock in ([_LEASES] if needs_lease else lacking)):
        return ABSENT
    if None in granted or any(rule.unknown for rule in rules):
        return Fact(unknown="one of the ServiceAccount's roles is not in view")
    if not container.index.named("ServiceAccount", account_of(container), scope):
        return Fact(unknown="the ServiceAccount is not in view, so it may have other roles")
    partial = (rule for rule in rules if _lists(rule, "resources", "leases"))
    roles = (role.node.child("rules") for binding in own if (role := _role(binding, container)))
    return Fact(lacking[_LEASES], next(partial, next(roles, own[0].node)).place)


def _subject_names(binding: Manifest) -> Iterator[str]:
    for subject in binding.node.child("subjects").elements():
        name = subject.child("name")
        if name.unknown or (subject.child("kind").text == "Group" and name.text.startswith("system:")):
            yield "*"
        else:
            yield name.text.rpartition(":")[2]


def _bindings(container: Container) -> list[Manifest]:
    """Namespaces are not compared: deployers rewrite them, and a doubt must not become a finding."""
    index, scope = container.index, container.manifest.scope
    account = account_of(container)
    names = {account, "*", *(name for m in index.named("ServiceAccount", account, scope) for name in m.names)}
    found = (
        b for kind in ("RoleBinding", "ClusterRoleBinding") for n in names for b in index.keyed(kind, _subject_names, n)
    )
    bindings = [binding for binding in found if closeness(scope, binding.scope)]
    return bindings if any(set(_subject_names(binding)) & (names - {"*"}) for binding in bindings) else []


def _role(binding: Manifest, container: Container) -> Manifest | None:
    reference = binding.node.child("roleRef")
    kind = reference.child("kind").text
    return container.index.find(kind, reference.child("name").text, binding.scope, binding.namespace * (kind == "Role"))


def _rules(binding: Manifest, container: Container) -> list[Node] | None:
    """None if the role is not in view."""
    role = _role(binding, container)
    if not role:
        allows = conventions()["builtInRoles"].get(binding.node.get("roleRef", "name").text)
        return None if allows is None else [_EVERYTHING] * allows
    roles = [role]
    for each in roles:
        for selector in each.node.get("aggregationRule", "clusterRoleSelectors").elements():
            if selector.child("matchExpressions").truthy:
                return None
            wanted = list(selector.child("matchLabels").items())
            roles += [
                other
                for other in container.index.of_kind("ClusterRole")
                if other not in roles and all(other.label(key).text == value.text for key, value in wanted)
            ]
    if any(each.node.child("rules").misfit(list) for each in roles):
        return None
    return [rule for each in roles for rule in each.node.child("rules").elements()]


def _lists(rule: Node, field: str, wanted: str) -> bool:
    return any(item.text in (wanted, "*") or item.unknown for item in rule.child(field).elements())


def _allows(rule: Node, lock: tuple[str, str], verb: str) -> bool:
    return _lists(rule, "apiGroups", lock[0]) and _lists(rule, "resources", lock[1]) and _lists(rule, "verbs", verb)
