"""What the bindings and roles in view give a ServiceAccount."""

from collections import defaultdict

from ...charts.leases import OWN_NAMESPACE, is_settled
from ...knowledge.leases import ANY
from ...kube.index import Index
from ...kube.manifest import Manifest
from ...kube.site import Neighbours
from ...namedtuples import NamedTuple
from ...syntax.document import Place
from .accounts import Account, Named, account_of, built_subjects, built_with, subject_names, written_subjects
from .rights import LEASES, Lock, Obstacle, Right, may_be, namespace_of
from .roles import Held, Roles, combined, granted_in

_BINDINGS = ("RoleBinding", "ClusterRoleBinding")
# Keeps the work linear where very many bindings are equally near.
_MOST_BINDINGS = 50


_Holders = dict[str, dict[str, Held]]
"""By an account's name, and then by its namespace."""


class Stray(NamedTuple):
    """A binding that misses the account or its Role."""

    obstacle: Obstacle
    would_give: Held


class Rbac:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._roles = Roles(index)
        self._bindings: dict[frozenset[str], Neighbours[Manifest]] = {}
        # By the id of something that the index keeps: a list of accounts or of bindings.
        self._names: dict[int, frozenset[str]] = {}
        self._holders: dict[tuple[int, bool], _Holders] = {}
        self._watching: dict[int, bool] = {}

    def may_watch(self, workload: Manifest) -> bool:
        """Whoever has the account's name counts, since this only tells what kind of program it is."""
        site, bindings = workload.site, self._bindings_of(Account(account_of(workload), "", workload.site))
        if any(self._roles.of_binding(binding).may_watch for binding in bindings.nearest(site)[:10]):
            return True
        own, everyones = bindings.in_cluster(site), self._naming(frozenset([ANY])).in_cluster(site)
        return bool(own) and (self._any_watches(own) or self._any_watches(everyones))

    def account(self, workload: Manifest) -> Account:
        written = account_of(workload)
        built = built_with(workload, written, self._index)
        return Account(built[0].name if built else written, namespace_of(workload), workload.site, written)

    def roles_of(self, workload: Manifest) -> list[tuple[str, Manifest | None]]:
        """The name of each role that may be bound to its account, with the role if that is in view."""
        bindings = self._bindings_of(self.account(workload))
        if not bindings.has_beside(workload.site):
            return []
        in_cluster = bindings.in_cluster(workload.site)
        return [(each.body.get("roleRef", "name").text, self._roles.bound_by(each)) for each in in_cluster]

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
        return combined(self._given(each, account) for each in lists)

    def ready_made(self, account: Account, lock: Lock) -> Held:
        """A Lease that is applied with the rest need not be created."""
        index, site = self._index, account.site
        leases = index.named("Lease", lock.name, site) if is_settled(lock.name) else index.of_kind("Lease")
        return Held([Right(LEASES, frozenset(["create"]), each.name, namespace_of(each)) for each in leases])

    def has_lease_bindings(self, account: Account) -> bool:
        """Whether any binding in view may be for an account whose name is known only by its end."""
        ending = account.name.rpartition("}")[2]
        bindings = (each for kind in _BINDINGS for each in self._index.of_kind(kind))
        named = (each for each in bindings if any(name.endswith(ending) for name in subject_names(each)))
        given = map(self._roles.of_binding, named)
        return any(each.is_partial or any(right.resource == LEASES for right in each.rights) for each in given)

    def strays(self, account: Account) -> list[Stray]:
        """Among the nearest bindings."""
        found = []
        for binding in self._bindings_of(account).nearest(account.site)[:_MOST_BINDINGS]:
            held = self._roles.of_binding(binding)
            for subject in built_subjects(binding, self._index):
                is_named, is_at_home = may_be(subject.name, account.name), may_be(subject.namespace, account.namespace)
                if not is_named and subject.name != account.written_name:
                    continue
                if not is_named:
                    found.append(Stray(_misnamed(subject, account, "name"), held))
                elif not is_at_home:
                    wrong = _misnamed(subject, account, "namespace")
                    is_left_behind = subject.is_an_account and self._is_moved_with_its_account(binding, subject)
                    found.append(Stray(wrong._replace(kind="overlay") if is_left_behind else wrong, held))
                elif role := self._roles.misplaced(binding):
                    place, wanted = role.node.get("metadata", "namespace").place, namespace_of(binding)
                    meant = granted_in(self._roles.of_role(role), binding, wanted)
                    found.append(Stray(Obstacle("role", [], place, wanted), meant))
        return found

    def files_of(self, account: Account) -> frozenset[str]:
        bindings = self._bindings_of(account).nearest(account.site)[:_MOST_BINDINGS]
        roles = (self._roles.bound_by(each) or self._roles.misplaced(each) for each in bindings)
        return frozenset().union(*(each.files for each in (*bindings, *roles) if each))

    def rules_of(self, account: Account) -> Place:
        """Where a rule would be added."""
        bindings = self._bindings_of(account).nearest(account.site)
        roles = (role.node.child("rules").place for binding in bindings if (role := self._roles.bound_by(binding)))
        return next(roles, None) or bindings[0].place

    def _any_watches(self, bindings: list[Manifest]) -> bool:
        if not bindings:
            return False
        if id(bindings) not in self._watching:
            self._watching[id(bindings)] = any(self._roles.of_binding(each).may_watch for each in bindings)
        return self._watching[id(bindings)]

    def _accounts(self, account: Account) -> list[Manifest]:
        return self._index.named("ServiceAccount", account.written_name or account.name, account.site)

    def _is_moved_with_its_account(self, binding: Manifest, subject: Named) -> bool:
        """Then kustomize would have given the subject the new namespace, had it named none."""
        accounts = built_with(binding, subject.node.child("name").text, self._index)
        return any(len(each.namespaces) > 1 for each in accounts)

    def _bindings_of(self, account: Account) -> Neighbours[Manifest]:
        accounts = self._accounts(account)
        if accounts and id(accounts) not in self._names:
            self._names[id(accounts)] = frozenset(name for each in accounts for name in each.names)
        return self._naming(self._names[id(accounts)] if accounts else frozenset([account.name]))

    def _naming(self, names: frozenset[str]) -> Neighbours[Manifest]:
        if names not in self._bindings:
            found = (self._index.keyed(kind, subject_names, name) for kind in _BINDINGS for name in sorted(names))
            self._bindings[names] = Neighbours(binding for each in found for binding in each)
        return self._bindings[names]

    def _given(self, bindings: list[Manifest], account: Account) -> Held:
        # A workload that nothing builds may yet belong with bindings that something does, as they were written.
        also_as_written = not account.site.deployer
        key = (id(bindings), also_as_written)
        if bindings and key not in self._holders:
            self._holders[key] = self._holders_in(bindings, also_as_written)
        holders = self._holders[key] if bindings else {}
        names = {account.name, ANY} if is_settled(account.name) else holders.keys()
        tables = [holders[name] for name in sorted(names) if name in holders]
        keys = (account.namespace, OWN_NAMESPACE) if is_settled(account.namespace) else (ANY,)
        return combined(table[key] for table in tables for key in keys if key in table)

    def _holders_in(self, bindings: list[Manifest], also_as_written: bool) -> _Holders:
        given: dict[str, dict[str, list[Held]]] = defaultdict(lambda: defaultdict(list))
        for binding in bindings:
            views = [(subject, self._roles.of_binding(binding)) for subject in built_subjects(binding, self._index)]
            if also_as_written and binding.site.deployer:
                anywhere = granted_in(self._roles.of_binding(binding), binding, OWN_NAMESPACE)
                views += [(subject, anywhere) for subject in written_subjects(binding)]
            for subject, held in views:
                given[subject.name][subject.namespace].append(held)
                given[subject.name][ANY].append(held)
        return {name: {key: combined(each) for key, each in table.items()} for name, table in given.items()}


def _misnamed(subject: Named, account: Account, key: str) -> Obstacle:
    if not subject.is_an_account:
        user = f"system:serviceaccount:{account.namespace}:{account.name}"
        return Obstacle("subject", [], subject.node.child("name").place, user)
    return Obstacle("subject", [], subject.node.child(key).place, account.name if key == "name" else account.namespace)
