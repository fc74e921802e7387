"""What the bindings and roles in view give a ServiceAccount."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...charts.leases import OWN_NAMESPACE, is_settled
from ...knowledge.conventions import conventions
from ...knowledge.leases import ANY
from ...kube.index import Index
from ...kube.manifest import Manifest
from ...kube.site import Neighbours, Site
from ...syntax.document import Place
from ...syntax.scalars import as_text
from ...syntax.templates import placeholder
from ...tree.node import Node
from .rights import LEASES, OLDER_LOCKS, VERBS, Lock, Obstacle, Right, may_be, namespace_of

_LOCKS = {LEASES: "coordination.k8s.io"} | dict.fromkeys(OLDER_LOCKS, "")
_BINDINGS = ("RoleBinding", "ClusterRoleBinding")
_EVERYTHING = Node({"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]})


class Account(NamedTuple):
    name: str
    namespace: str
    site: Site
    written_name: str = ""
    """As its workload has it, before kustomize renames it."""


class Held(NamedTuple):
    """What some roles allow, of the little that matters here."""

    rights: Sequence[Right] = ()
    is_partial: bool = False
    """Whether a role or a rule is out of view."""
    may_watch: bool = False

    def plus(self, other: Held) -> Held:
        return _combined([self, other])


class _Subject(NamedTuple):
    """An account that a binding names, as kustomize leaves it."""

    name: str
    namespace: str
    node: Node

    @property
    def is_an_account(self) -> bool:
        """Otherwise it is a user or a group that stands for one."""
        return self.node.child("kind").text not in ("User", "Group")


_Holders = dict[str, dict[str, Held]]
"""By an account's name, and then by its namespace."""


def account_of(workload: Manifest) -> str:
    pod = workload.pod
    return pod.child("serviceAccountName").text or pod.child("serviceAccount").text or "default"


class Rbac:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._bindings: dict[frozenset[str], Neighbours[Manifest]] = {}
        # By the id of something that the index keeps: a list of accounts, a role or a list of bindings.
        self._names: dict[int, frozenset[str]] = {}
        self._roles: dict[int, Held] = {}
        self._holders: dict[tuple[int, bool], _Holders] = {}
        self._watching: dict[int, bool] = {}

    def may_watch(self, workload: Manifest) -> bool:
        """Whoever has the account's name counts, since this only tells what kind of program it is."""
        site, bindings = workload.site, self._bindings_of(Account(account_of(workload), "", workload.site))
        if any(self._of_binding(binding).may_watch for binding in bindings.nearest(site)[:10]):
            return True
        lists = [each.in_cluster(site) for each in (bindings, self._naming(frozenset([ANY])))]
        for listed in (each for each in lists if lists[0] and each and id(each) not in self._watching):
            self._watching[id(listed)] = any(self._of_binding(binding).may_watch for binding in listed)
        return bool(lists[0]) and any(self._watching[id(each)] for each in lists if each)

    def account(self, workload: Manifest) -> Account:
        written = account_of(workload)
        built = self._built_with(workload, written)
        return Account(built[0].name if built else written, namespace_of(workload), workload.site, written)

    def roles_of(self, workload: Manifest) -> list[tuple[str, Manifest | None]]:
        """The name of each role that may be bound to its account, with the role if that is in view."""
        bindings = self._bindings_of(self.account(workload))
        if not bindings.has_beside(workload.site):
            return []
        in_cluster = bindings.in_cluster(workload.site)
        return [(each.body.get("roleRef", "name").text, self._role(each)) for each in in_cluster]

    def has_account(self, account: Account) -> bool:
        return bool(self._accounts(account))

    def is_bound_beside(self, account: Account) -> bool:
        return self._bindings_of(account).has_beside(account.site)

    def nearest(self, account: Account) -> Held:
        return self._given(self._bindings_of(account).nearest(account.site), account)

    def in_cluster(self, account: Account) -> Held:
        """Everything that it may be given, by any binding that is not known to be elsewhere."""
        everyones = self._naming(frozenset([ANY]))
        lists = (each.in_cluster(account.site) for each in (self._bindings_of(account), everyones))
        return _combined(self._given(each, account) for each in lists)

    def ready_made(self, account: Account, lock: Lock) -> Held:
        """A Lease that is applied with the rest need not be created."""
        index, site = self._index, account.site
        leases = index.named("Lease", lock.name, site) if is_settled(lock.name) else index.of_kind("Lease")
        return Held([Right(LEASES, frozenset(["create"]), each.name, namespace_of(each)) for each in leases])

    def has_lease_bindings(self, account: Account) -> bool:
        """Whether any binding in view may be for an account whose name is known only by its end."""
        ending = account.name.rpartition("}")[2]
        bindings = (each for kind in _BINDINGS for each in self._index.of_kind(kind))
        named = (each for each in bindings if any(name.endswith(ending) for name in _subject_names(each)))
        given = map(self._of_binding, named)
        return any(each.is_partial or any(right.resource == LEASES for right in each.rights) for each in given)

    def strays(self, account: Account) -> list[tuple[Obstacle, Held]]:
        """The nearest bindings that miss the account or their Role, each with what it would have given."""
        found = []
        for binding in self._bindings_of(account).nearest(account.site)[:50]:
            held = self._of_binding(binding)
            for subject in self._subjects(binding):
                is_named, is_at_home = may_be(subject.name, account.name), may_be(subject.namespace, account.namespace)
                if not is_named and subject.name != account.written_name:
                    continue
                if not is_named:
                    found.append((_misnamed(subject, account, "name"), held))
                elif not is_at_home:
                    stray = _misnamed(subject, account, "namespace")
                    is_left_behind = subject.is_an_account and self._is_moved_with_its_account(binding, subject)
                    found.append((stray._replace(kind="overlay") if is_left_behind else stray, held))
                elif role := self._misplaced_role(binding):
                    place, wanted = role.node.get("metadata", "namespace").place, namespace_of(binding)
                    found.append((Obstacle("role", [], place, wanted), _bound(self._of_role(role), binding, wanted)))
        return found

    def files_of(self, account: Account) -> frozenset[str]:
        bindings = self._bindings_of(account).nearest(account.site)[:50]
        roles = (self._role(each) or self._misplaced_role(each) for each in bindings)
        return frozenset().union(*(each.files for each in (*bindings, *roles) if each))

    def rules_of(self, account: Account) -> Place:
        """Where a rule would be added."""
        bindings = self._bindings_of(account).nearest(account.site)
        roles = (role.node.child("rules").place for binding in bindings if (role := self._role(binding)))
        return next(roles, None) or bindings[0].place

    def _accounts(self, account: Account) -> list[Manifest]:
        return self._index.named("ServiceAccount", account.written_name or account.name, account.site)

    def _built_with(self, referrer: Manifest, name: str) -> list[Manifest]:
        """kustomize rewrites a reference to an account that is in the same build."""
        site = referrer.site
        accounts = self._index.named("ServiceAccount", name, site) if site.deployer else []
        return [each for each in accounts if each.site == site]

    def _is_moved_with_its_account(self, binding: Manifest, subject: _Subject) -> bool:
        """Then kustomize would have given the subject the new namespace, had it named none."""
        return any(len(each.namespaces) > 1 for each in self._built_with(binding, subject.node.child("name").text))

    def _bindings_of(self, account: Account) -> Neighbours[Manifest]:
        accounts = self._accounts(account)
        if accounts and id(accounts) not in self._names:
            self._names[id(accounts)] = frozenset(name for each in accounts for name in each.names)
        return self._naming(self._names[id(accounts)] if accounts else frozenset([account.name]))

    def _naming(self, names: frozenset[str]) -> Neighbours[Manifest]:
        if names not in self._bindings:
            found = (self._index.keyed(kind, _subject_names, name) for kind in _BINDINGS for name in sorted(names))
            self._bindings[names] = Neighbours(binding for each in found for binding in each)
        return self._bindings[names]

    def _given(self, bindings: list[Manifest], account: Account) -> Held:
        # A workload that nothing builds may yet belong with bindings that something does, as they were written.
        key = (id(bindings), not account.site.deployer)
        if bindings and key not in self._holders:
            self._holders[key] = self._holders_in(bindings, also_as_written=key[1])
        holders = self._holders[key] if bindings else {}
        names = {account.name, ANY} if is_settled(account.name) else holders.keys()
        tables = [holders[name] for name in sorted(names) if name in holders]
        keys = (account.namespace, OWN_NAMESPACE) if is_settled(account.namespace) else (ANY,)
        return _combined(table[key] for table in tables for key in keys if key in table)

    def _holders_in(self, bindings: list[Manifest], also_as_written: bool) -> _Holders:
        given: dict[str, dict[str, list[Held]]] = defaultdict(lambda: defaultdict(list))
        for binding in bindings:
            views = [(subject, self._of_binding(binding)) for subject in self._subjects(binding)]
            if also_as_written and binding.site.deployer:
                anywhere = _bound(self._of_binding(binding), binding, OWN_NAMESPACE)
                views += [(subject, anywhere) for subject in _written_subjects(binding)]
            for subject, held in views:
                given[subject.name][subject.namespace].append(held)
                given[subject.name][ANY].append(held)
        return {name: {key: _combined(each) for key, each in table.items()} for name, table in given.items()}

    def _subjects(self, binding: Manifest) -> Iterator[_Subject]:
        for subject in _written_subjects(binding):
            written = subject.node.child("namespace").text
            built = self._built_with(binding, subject.name) if subject.is_an_account else []
            meant = [e for e in built if not written or written in (each or "default" for each in e.namespaces)]
            if subject.name == "default" and len(binding.namespaces) > 1:
                # kustomize moves that one with the binding.
                yield subject._replace(namespace=OWN_NAMESPACE)
            elif meant:
                # What it leaves alone without a namespace goes wherever the deployer puts it.
                yield from (subject._replace(name=each.name, namespace=namespace_of(each)) for each in meant)
            elif built and not is_settled(subject.namespace):
                yield from (subject._replace(name=each.name) for each in built)
            else:
                yield subject

    def _role(self, binding: Manifest) -> Manifest | None:
        reference = binding.body.child("roleRef")
        kind = reference.child("kind").text
        namespace = binding.namespace if kind == "Role" and is_settled(binding.namespace) else ""
        return self._index.find(kind, reference.child("name").text, binding.site, namespace)

    def _misplaced_role(self, binding: Manifest) -> Manifest | None:
        """The Role that is applied with the binding and has the name that it asks for, but in another namespace."""
        reference = binding.body.child("roleRef")
        if reference.child("kind").text != "Role" or self._role(binding):
            return None
        name, site = reference.child("name").text, binding.site
        roles = self._index.named("Role", name, site)
        is_applied_with_it = len(roles) == 1 and roles[0].site == site
        return roles[0] if is_applied_with_it and not may_be(namespace_of(roles[0]), namespace_of(binding)) else None

    def _of_binding(self, binding: Manifest) -> Held:
        namespace = namespace_of(binding) if binding.kind == "RoleBinding" else ANY
        role = self._role(binding)
        if not role:
            allows = conventions()["builtInRoles"].get(binding.body.get("roleRef", "name").text)
            return _bound(_of_rule(_EVERYTHING), binding, namespace) if allows else Held(is_partial=allows is None)
        if id(role.content.body) not in self._roles:
            self._roles[id(role.content.body)] = self._of_role(role)
        return _bound(self._roles[id(role.content.body)], binding, namespace)

    def _of_role(self, role: Manifest) -> Held:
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
        yield ANY if is_group or subjects.unknown or placeholder(name) else name.rpartition(":")[2]


def _written_subjects(binding: Manifest) -> Iterator[_Subject]:
    subjects = binding.body.child("subjects")
    for node in subjects.elements():
        kind, name, namespace = (node.child(key) for key in ("kind", "name", "namespace"))
        words = name.text.split(":")
        if name.unknown or (kind.text == "Group" and name.text.startswith("system:")):
            is_of_one_namespace = len(words) == 3 and words[1] == "serviceaccounts"
            yield _Subject(ANY, _settled(words[2]) if is_of_one_namespace else OWN_NAMESPACE, node)
        elif len(words) == 4:
            yield _Subject(words[3], _settled(words[2]), node)
        elif namespace.unknown or namespace.text or binding.kind != "RoleBinding":
            yield _Subject(name.text, OWN_NAMESPACE if namespace.unknown else _settled(namespace.text), node)
        else:
            yield _Subject(name.text, namespace_of(binding), node)


def _misnamed(subject: _Subject, account: Account, key: str) -> Obstacle:
    if not subject.is_an_account:
        user = f"system:serviceaccount:{account.namespace}:{account.name}"
        return Obstacle("subject", [], subject.node.child("name").place, user)
    return Obstacle("subject", [], subject.node.child(key).place, account.name if key == "name" else account.namespace)


def _settled(namespace: str) -> str:
    return namespace if is_settled(namespace) else OWN_NAMESPACE


def _bound(held: Held, binding: Manifest, namespace: str) -> Held:
    return held._replace(rights=[each._replace(namespace=namespace, binding=binding) for each in held.rights])


def _of_rule(rule: Node) -> Held:
    groups, resources, verbs = (_listed(rule.child(field)) for field in ("apiGroups", "resources", "verbs"))

    def has(listed: set[str], wanted: str) -> bool:
        return wanted in listed or "*" in listed

    names = rule.child("resourceNames")
    # Here a star is only a name.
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


def _combined(parts: Iterable[Held]) -> Held:
    """Of rights that allow the same, the first is kept."""
    parts = list(parts)
    rights: dict[Right, Right] = {}
    for right in (right for part in parts for right in part.rights):
        rights.setdefault(right._replace(rule=None, binding=None), right)
    return Held(list(rights.values()), any(each.is_partial for each in parts), any(each.may_watch for each in parts))
