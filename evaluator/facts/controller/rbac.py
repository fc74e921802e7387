"""Whether a controller's ServiceAccount may hold its lock."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...knowledge.conventions import conventions
from ...kube.index import Index
from ...kube.manifest import Manifest
from ...kube.site import Neighbours
from ...syntax.document import Place
from ...syntax.scalars import as_text
from ...syntax.templates import placeholder
from ...tree.node import Node
from ..fact import NOT_APPLICABLE, Fact

_VERBS = ("get", "create", "update")
_LEASES = ("coordination.k8s.io", "leases")
_LOCKS = (_LEASES, ("", "configmaps"), ("", "endpoints"))
_EVERYTHING = Node({"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]})
_EVERYONE = "*"


class _Grant(NamedTuple):
    """What some roles allow, of the little that matters here."""

    rights: frozenset[tuple[tuple[str, str], str]] = frozenset()
    """Each a lock and a verb."""
    may_watch: bool = False
    is_partial: bool = False
    """Whether a role or a rule is out of view."""
    lease_rule: Place | None = None
    files: frozenset[str] = frozenset()

    def lacks(self, lock: tuple[str, str]) -> list[str]:
        return [verb for verb in _VERBS if (lock, verb) not in self.rights]

    def allows_a_lock(self, needs_lease: bool) -> bool:
        return any(not self.lacks(lock) for lock in (_LOCKS[:1] if needs_lease else _LOCKS))


class Denial(NamedTuple):
    verbs: Fact
    files: frozenset[str] = frozenset()


def account_of(workload: Manifest) -> str:
    pod = workload.pod
    return pod.child("serviceAccountName").text or pod.child("serviceAccount").text or "default"


class Rbac:
    """Namespaces are not compared: deployers rewrite them, and a doubt must not become a finding."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._bindings: dict[frozenset[str], Neighbours[Manifest]] = {}
        # By the id of something that the index keeps: a list of accounts, a role or a list of bindings.
        self._names: dict[int, frozenset[str]] = {}
        self._grants: dict[int, _Grant] = {}

    def may_watch(self, workload: Manifest) -> bool:
        bindings = self._bindings_of(workload)
        if any(self._of_binding(binding).may_watch for binding in bindings.nearest(workload.site)[:10]):
            return True
        return bool(bindings.in_cluster(workload.site)) and self._in_cluster(bindings, workload).may_watch

    def denial(self, workload: Manifest, needs_lease: bool) -> Denial:
        """The verbs on Leases that its roles lack. Not applicable if its RBAC is kept somewhere else."""
        if not workload.is_written or workload.place.origin.is_template:
            return Denial(NOT_APPLICABLE)
        bindings = self._bindings_of(workload)
        if not bindings.has_beside(workload.site):
            return Denial(NOT_APPLICABLE)
        nearest = bindings.nearest(workload.site)
        own = self._of_all(nearest)
        if own.allows_a_lock(needs_lease) or (grant := self._in_cluster(bindings, workload)).allows_a_lock(needs_lease):
            return Denial(Fact())
        if grant.is_partial:
            return Denial(Fact(unknown="one of the ServiceAccount's roles is not in view"))
        if not self._index.named("ServiceAccount", account_of(workload), workload.site):
            return Denial(Fact(unknown="the ServiceAccount is not in view, so it may have other roles"))
        roles = (role.node.child("rules").place for binding in nearest if (role := self._role(binding)))
        place = own.lease_rule or grant.lease_rule or next(roles, nearest[0].place)
        return Denial(Fact(grant.lacks(_LEASES), place), own.files)

    def roles_of(self, workload: Manifest) -> list[tuple[str, Manifest | None]]:
        """The name of each role that may be bound to its account, with the role if that is in view."""
        bindings = self._bindings_of(workload)
        if not bindings.has_beside(workload.site):
            return []
        return [
            (each.body.get("roleRef", "name").text, self._role(each)) for each in bindings.in_cluster(workload.site)
        ]

    def _bindings_of(self, workload: Manifest) -> Neighbours[Manifest]:
        account = account_of(workload)
        accounts = self._index.named("ServiceAccount", account, workload.site)
        if accounts and id(accounts) not in self._names:
            self._names[id(accounts)] = frozenset(name for each in accounts for name in each.names)
        return self._naming(self._names[id(accounts)] if accounts else frozenset([account]))

    def _naming(self, names: frozenset[str]) -> Neighbours[Manifest]:
        if names not in self._bindings:
            kinds = ("RoleBinding", "ClusterRoleBinding")
            found = (self._index.keyed(kind, _subject_names, name) for kind in kinds for name in sorted(names))
            self._bindings[names] = Neighbours(binding for each in found for binding in each)
        return self._bindings[names]

    def _in_cluster(self, bindings: Neighbours[Manifest], workload: Manifest) -> _Grant:
        """Everything that the account may be given, by any binding that is not known to be elsewhere."""
        lists = (each.in_cluster(workload.site) for each in (bindings, self._naming(frozenset([_EVERYONE]))))
        return _combined(self._of_all(each)._replace(files=frozenset()) for each in lists)

    def _of_all(self, bindings: list[Manifest]) -> _Grant:
        if bindings and id(bindings) not in self._grants:
            self._grants[id(bindings)] = _combined(map(self._of_binding, bindings))
        return self._grants[id(bindings)] if bindings else _Grant()

    def _role(self, binding: Manifest) -> Manifest | None:
        reference = binding.body.child("roleRef")
        kind = reference.child("kind").text
        namespace = binding.namespace if kind == "Role" else ""
        return self._index.find(kind, reference.child("name").text, binding.site, namespace)

    def _of_binding(self, binding: Manifest) -> _Grant:
        role = self._role(binding)
        if not role:
            allows = conventions()["builtInRoles"].get(binding.body.get("roleRef", "name").text)
            return _of_rule(_EVERYTHING) if allows else _Grant(is_partial=allows is None)
        if id(role.content.body) not in self._grants:
            self._grants[id(role.content.body)] = self._of_role(role)
        return self._grants[id(role.content.body)]._replace(files=role.files | binding.files)

    def _of_role(self, role: Manifest) -> _Grant:
        roles = {role.place: role}
        pending = [role]
        while pending:
            for selector in pending.pop().body.get("aggregationRule", "clusterRoleSelectors").elements():
                if selector.child("matchExpressions").truthy:
                    return _Grant(is_partial=True)
                new = {each.place: each for each in self._labelled(selector) if each.place not in roles}
                roles |= new
                pending += new.values()
        lists = [each.body.child("rules") for each in roles.values()]
        if any(rules.misfit(list) for rules in lists):
            return _Grant(is_partial=True)
        return _combined(_of_rule(rule) for rules in lists for rule in rules.elements())

    def _labelled(self, selector: Node) -> list[Manifest]:
        wanted = {f"{key}={value.text}" for key, value in selector.child("matchLabels").items()}
        candidates = self._index.keyed("ClusterRole", _labels, min(wanted)) if wanted else []
        return [each for each in candidates if wanted <= set(_labels(each))]


def _labels(manifest: Manifest) -> Iterator[str]:
    labels = manifest.node.glance("metadata", "labels")
    return (f"{key}={as_text(value)}" for key, value in (labels.items() if isinstance(labels, dict) else ()))


def _subject_names(binding: Manifest) -> Iterator[str]:
    subjects = binding.body.child("subjects")
    listed = subjects.plain() if subjects.is_list else []
    for subject in (each for each in listed if isinstance(each, dict)):
        name = str(subject.get("name"))
        is_group = subject.get("kind") == "Group" and name.startswith("system:")
        yield _EVERYONE if is_group or subjects.unknown or placeholder(name) else name.rpartition(":")[2]


def _of_rule(rule: Node) -> _Grant:
    groups, resources, verbs = (_listed(rule.child(field)) for field in ("apiGroups", "resources", "verbs"))

    def has(listed: set[str], wanted: str) -> bool:
        return wanted in listed or "*" in listed

    locks = [lock for lock in _LOCKS if has(groups, lock[0]) and has(resources, lock[1])]
    return _Grant(
        rights=frozenset((lock, verb) for lock in locks for verb in _VERBS if has(verbs, verb)),
        may_watch=has(verbs, "watch"),
        is_partial=bool(rule.unknown),
        lease_rule=rule.place if has(resources, "leases") else None,
    )


def _listed(items: Node) -> set[str]:
    """What is not known may be anything."""
    texts = {str(item) for item in items.plain()} if items.is_list else set()
    return {"*"} if items.unknown or any(map(placeholder, texts)) else texts


def _combined(grants: Iterable[_Grant]) -> _Grant:
    grants = list(grants)
    return _Grant(
        rights=frozenset().union(*(grant.rights for grant in grants)),
        may_watch=any(grant.may_watch for grant in grants),
        is_partial=any(grant.is_partial for grant in grants),
        lease_rule=next((grant.lease_rule for grant in grants if grant.lease_rule), None),
        files=frozenset().union(*(grant.files for grant in grants)),
    )
