"""What a role allows, and which role a binding means."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ...charts.leases import is_settled
from ...knowledge.conventions import conventions
from ...knowledge.leases import ANY
from ...kube.index import Index
from ...kube.manifest import Manifest
from ...namedtuples import NamedTuple
from ...syntax.scalars import as_text
from ...syntax.templates import placeholder
from ...tree.node import Node
from .rights import LEASES, OLDER_LOCKS, VERBS, Right, may_be, namespace_of

_LOCKS = {LEASES: "coordination.k8s.io"} | dict.fromkeys(OLDER_LOCKS, "")
"""The API group of each kind of lock."""
_EVERYTHING = Node({"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]})


class Held(NamedTuple):
    """What some roles allow, of the little that matters here."""

    rights: Sequence[Right] = ()
    is_partial: bool = False
    """Whether a role or a rule is out of view."""
    may_watch: bool = False

    def plus(self, other: Held) -> Held:
        return combined([self, other])


class Roles:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._held: dict[int, Held] = {}
        """By the id of a role's body."""
        self._granted: dict[int, Held] = {}
        """By the id of a binding, which the index keeps."""

    def bound_by(self, binding: Manifest) -> Manifest | None:
        reference = binding.body.child("roleRef")
        kind = reference.child("kind").text
        namespace = binding.namespace if kind == "Role" and is_settled(binding.namespace) else ""
        return self._index.find(kind, reference.child("name").text, binding.site, namespace)

    def misplaced(self, binding: Manifest) -> Manifest | None:
        """The Role that is applied with the binding and has the name that it asks for, but in another namespace."""
        reference = binding.body.child("roleRef")
        if reference.child("kind").text != "Role" or self.bound_by(binding):
            return None
        name, site = reference.child("name").text, binding.site
        roles = self._index.named("Role", name, site)
        is_applied_with_it = len(roles) == 1 and roles[0].site == site
        return roles[0] if is_applied_with_it and not may_be(namespace_of(roles[0]), namespace_of(binding)) else None

    def of_binding(self, binding: Manifest) -> Held:
        if id(binding) not in self._granted:
            self._granted[id(binding)] = self._granted_by(binding)
        return self._granted[id(binding)]

    def _granted_by(self, binding: Manifest) -> Held:
        namespace = namespace_of(binding) if binding.kind == "RoleBinding" else ANY
        role = self.bound_by(binding)
        if not role:
            allows = conventions()["builtInRoles"].get(binding.body.get("roleRef", "name").text)
            return granted_in(_of_rule(_EVERYTHING), binding, namespace) if allows else Held(is_partial=allows is None)
        if id(role.content.body) not in self._held:
            self._held[id(role.content.body)] = self.of_role(role)
        return granted_in(self._held[id(role.content.body)], binding, namespace)

    def of_role(self, role: Manifest) -> Held:
        """With the roles that it aggregates."""
        roles = {role.place: role}
        pending = [role]
        while pending:
            for selector in pending.pop().body.get("aggregationRule", "clusterRoleSelectors").elements():
                if selector.child("matchExpressions").truthy:
                    return Held(is_partial=True)
                new = {each.place: each for each in self._labelled(selector) if each.place not in roles}
                roles |= new
                pending += new.values()
        lists = [each.body.child("rules") for each in roles.values()]
        if any(rules.misfit(list) for rules in lists):
            return Held(is_partial=True)
        return combined(_of_rule(rule) for rules in lists for rule in rules.elements())

    def _labelled(self, selector: Node) -> list[Manifest]:
        wanted = {f"{key}={value.text}" for key, value in selector.child("matchLabels").items()}
        candidates = self._index.keyed("ClusterRole", _labels, min(wanted)) if wanted else []
        return [each for each in candidates if wanted <= set(_labels(each))]


def _labels(manifest: Manifest) -> Iterator[str]:
    labels = manifest.node.glance("metadata", "labels")
    return (f"{key}={as_text(value)}" for key, value in (labels.items() if isinstance(labels, dict) else ()))


def granted_in(held: Held, binding: Manifest, namespace: str) -> Held:
    return held._replace(rights=[each._replace(namespace=namespace, binding=binding) for each in held.rights])


def _of_rule(rule: Node) -> Held:
    groups, resources, verbs = (_listed(rule.child(field)) for field in ("apiGroups", "resources", "verbs"))

    def has(listed: set[str], wanted: str) -> bool:
        return wanted in listed or "*" in listed

    if "*" not in resources and resources.isdisjoint(_LOCKS):
        return Held([], bool(rule.unknown), has(verbs, "watch"))
    names = rule.child("resourceNames")
    # In resourceNames a star is no wildcard, so it must not be taken for ANY.
    limits = [] if names.unknown else ["{name}" if e.unknown else e.text.replace("*", "star") for e in names.elements()]
    allowed = frozenset(verb for verb in VERBS if has(verbs, verb))
    is_barred = bool(limits) and "create" in allowed
    rights = [
        Right(lock, allowed - {"create"} if limits else allowed, name, ANY, LEASES in resources, rule.place, is_barred)
        for lock, group in _LOCKS.items()
        if has(groups, group) and has(resources, lock)
        for name in limits or [ANY]
    ]
    if LEASES in resources and not has(groups, _LOCKS[LEASES]):
        rights.append(Right(LEASES, frozenset(), names_leases=True, rule=rule.place))
    return Held(rights, bool(rule.unknown), has(verbs, "watch"))


def _listed(items: Node) -> set[str]:
    """What is not known may be anything."""
    texts = {str(item) for item in items.plain()} if items.is_list else set()
    return {"*"} if items.unknown or any(map(placeholder, texts)) else texts


def combined(parts: Iterable[Held]) -> Held:
    """Of rights that allow the same, the first is kept."""
    parts = list(parts)
    rights: dict[Right, Right] = {}
    for right in (right for part in parts for right in part.rights):
        rights.setdefault(right._replace(rule=None, binding=None), right)
    return Held(list(rights.values()), any(each.is_partial for each in parts), any(each.may_watch for each in parts))
