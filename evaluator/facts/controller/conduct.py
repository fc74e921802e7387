"""Whether a workload's roles show that it is a controller, whatever it is called."""

from collections.abc import Iterator
from functools import lru_cache

from ...knowledge.conventions import conventions, matches
from ...knowledge.ordinary import ordinary_chart
from ...kube.images import split_image
from ...kube.index import Index
from ...kube.manifest import WORKLOADS, Manifest
from ...kube.site import Neighbours
from ...namedtuples import NamedTuple
from ...syntax.templates import placeholder
from ...tree.node import Node
from .accounts import account_of

_CLUSTER, _NAMESPACE = "ClusterRoleBinding", "RoleBinding"
_CHANGES = {"update", "patch", "delete", "*"}


class _Rule(NamedTuple):
    resources: frozenset[str]
    verbs: frozenset[str]
    is_cluster_wide: bool
    """Given in every namespace, and for objects of any name."""
    is_by_name: bool

    def allows(self, *verbs: str) -> bool:
        return "*" in self.verbs or self.verbs.issuperset(verbs)


class _Roles(NamedTuple):
    rules: frozenset[_Rule] = frozenset()
    files: frozenset[str] = frozenset()


class Conduct:
    """Unlike Rbac, it counts only the rights that are certain, since here a right is what leads to findings."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._has_bindings = bool(index.of_kind(_CLUSTER) or index.of_kind(_NAMESPACE))
        self._bindings: dict[tuple[str, tuple[str, ...]], Neighbours[Manifest]] = {}
        self._users: dict[tuple[str, str], Neighbours[Manifest]] = {}
        # By the id of a list that Neighbours keeps.
        self._roles: dict[int, _Roles] = {}

    def has_a_controllers_roles(self, workload: Manifest) -> bool:
        rules = self._roles_of(workload).rules
        return _reconciles(rules) or _holds_a_lease(rules)

    def evidence(self, workload: Manifest, repository: str) -> frozenset[str]:
        """The files of the roles that make it a controller; none if they do not. The image is its main container's."""
        rules, files = self._roles_of(workload)
        if not _reconciles(rules) and (not _holds_a_lease(rules) or _only_takes_turns(workload)):
            return frozenset()
        if _hands_out_rights(rules) and not _reports_status(rules):
            return frozenset()
        names = (*workload.names, repository.rpartition("/")[2])
        if any(matches("clusterClient", name) or ordinary_chart(name) for name in names):
            return frozenset()
        return files if self._owns_its_account(workload) else frozenset()

    def _roles_of(self, workload: Manifest) -> _Roles:
        if not self._has_bindings or workload.kind == "DaemonSet" or account_of(workload) == "default":
            return _Roles()
        if workload.pod.child("automountServiceAccountToken").raw is False:
            return _Roles()
        wide, local = (self._given_by(self._nearest(kind, workload)) for kind in (_CLUSTER, _NAMESPACE))
        return _Roles(wide.rules | local.rules, wide.files | local.files)

    def _nearest(self, kind: str, workload: Manifest) -> list[Manifest]:
        """A binding that is far away counts only if it names the workload's namespace too."""
        account = account_of(workload)
        accounts = self._index.named("ServiceAccount", account, workload.site)
        names = accounts[0].names if accounts else (account,)
        is_placed = bool(workload.namespace) and len(workload.namespaces) == 1
        wanted = tuple(f"{each}/{name}" for name in names for each in (workload.namespace, "")) if is_placed else names
        if (kind, wanted) not in self._bindings:
            found = (self._index.keyed(kind, _subjects, key) for key in wanted)
            self._bindings[kind, wanted] = Neighbours(binding for each in found for binding in each)
        bindings = self._bindings[kind, wanted]
        return bindings.nearest(workload.site) if is_placed or bindings.has_beside(workload.site) else []

    def _given_by(self, bindings: list[Manifest]) -> _Roles:
        if not bindings:
            return _Roles()
        if id(bindings) not in self._roles:
            pairs = [(binding, role) for binding in bindings if (role := self._role(binding))]
            rules = frozenset(rule for binding, role in pairs for rule in _rules(role.body, binding.kind == _CLUSTER))
            self._roles[id(bindings)] = _Roles(rules, frozenset().union(*(b.files | r.files for b, r in pairs)))
        return self._roles[id(bindings)]

    def _role(self, binding: Manifest) -> Manifest | None:
        kind, name = (binding.body.get("roleRef", key).text for key in ("kind", "name"))
        return self._index.find(kind, name, binding.site, binding.namespace if kind == "Role" else "")

    def _owns_its_account(self, workload: Manifest) -> bool:
        """The roles of a shared account are only evidence for the workload that it is named after."""
        account, namespace = key = account_of(workload), workload.namespace
        if key not in self._users:
            found = (self._index.keyed(kind, _account, f"{namespace}/{account}") for kind in WORKLOADS)
            self._users[key] = Neighbours(user for each in found for user in each)
        users = self._users[key]
        sharers = users.in_cluster(workload.site) if namespace else users.beside(workload.site)
        others = {each.written_name for each in sharers} - {workload.written_name}
        return not others or (account in workload.names and not any(matches("tellingName", name) for name in others))


def _account(workload: Manifest) -> list[str]:
    return [f"{workload.namespace}/{account_of(workload)}"]


def _subjects(binding: Manifest) -> Iterator[str]:
    """Each account by its name, and with its namespace."""
    subjects = binding.body.child("subjects")
    for subject in subjects.plain() if subjects.is_list and not subjects.unknown else ():
        if isinstance(subject, dict) and subject.get("kind") == "ServiceAccount":
            name, namespace = str(subject.get("name")), str(subject.get("namespace") or binding.namespace)
            yield from () if placeholder(name) else (name, f"{'' if placeholder(namespace) else namespace}/{name}")


@lru_cache(maxsize=1024)
def _rules(role: Node, is_in_every_namespace: bool) -> list[_Rule]:
    """Overlays share the bodies of their roles."""
    found = []
    for rule in role.child("rules").elements():
        groups, resources, verbs, names = (
            frozenset(each.text for each in rule.child(field).elements() if not each.unknown)
            for field in ("apiGroups", "resources", "verbs", "resourceNames")
        )
        # The right to do anything is given to dashboards, pipelines and careless applications alike.
        if "*" not in resources or not groups & {"*", ""} or not verbs & _CHANGES:
            found.append(_Rule(resources, verbs, is_in_every_namespace and not names, bool(names)))
    return found


def _holds_a_lease(rules: frozenset[_Rule]) -> bool:
    on_leases = [rule for rule in rules if "leases" in rule.resources]
    return all(any(rule.allows(verb) for rule in on_leases) for verb in ("get", "update"))


def _only_takes_turns(workload: Manifest) -> bool:
    images = (split_image(each.child("image").text).repository.rpartition("/")[2] for each in workload.containers)
    return any(matches("turnTaker", name) for name in (*workload.names, *images))


def _reconciles(rules: frozenset[_Rule]) -> bool:
    if not any(rule.is_cluster_wide and rule.allows("list", "watch") for rule in rules):
        return False
    known = conventions()["roles"]
    changed: set[str] = set()
    for rule in rules:
        if rule.verbs & _CHANGES and not rule.is_by_name:
            changed |= rule.resources.difference(known["bookkeeping"], () if rule.is_cluster_wide else known["state"])
    is_interactive = any(rule.resources.intersection(known["interactive"]) for rule in rules)
    return bool(changed) and (not is_interactive or _reports_status(rules))


def _reports_status(rules: frozenset[_Rule]) -> bool:
    changed = (resource for rule in rules if rule.verbs & _CHANGES for resource in rule.resources)
    return any(resource.endswith(("/status", "/finalizers")) for resource in changed)


def _hands_out_rights(rules: frozenset[_Rule]) -> bool:
    """A portal must hold every right that it grants, so its roles are mostly those of other programs."""
    return any("clusterrolebindings" in rule.resources and "*" in rule.verbs for rule in rules)
