"""Whether a controller may hold its lock, by the roles in view and those that its chart would render."""

from ...charts.leases import is_settled
from ...knowledge.leases import ACCOUNT, BOUND, UNSEEN
from ...kube.manifest import manifest_of
from ...kube.release import Release
from ...patterns import regex
from ...sources.kustomize.transforms import apply_to_output
from ...tree.node import WRITTEN, Node, assembled
from ..fact import NOT_APPLICABLE, Fact, Facts
from .accounts import Account
from .container import Container
from .lock import NO_SIGN, own_namespace
from .rbac import Stray
from .rights import LEASES, Lock, Obstacle, Right, allows, lacking, obstacle, rests_on_a_guess
from .roles import Held

_DENIED = "election.denied_verbs"
_RBAC_KINDS = ("Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding")
# The settings by which a user moves or starts an election, the most telling first.
_CHOICES = ("lock.namespace", "lock.name", "election.enabled")
# In values, under whatever key: a binding, or a rule for the group of leases or for every group.
_ADDS_A_ROLE = regex(r"RoleBinding|coordination\.k8s\.io|'apiGroups': \[[^]]*'\*'")
_ROLE_UNSEEN = "one of the ServiceAccount's roles is not in view"
_ALLOWED: Facts = {_DENIED: Fact()}
_NOT_JUDGED: Facts = {_DENIED: NOT_APPLICABLE}


def denial_facts(container: Container, lock: Lock, facts: Facts) -> Facts:
    """Not applicable if its RBAC is kept somewhere else. `facts` are those of its election and its lock."""
    if container.manifest.is_written:
        return _of_manifest(container, lock, facts)
    if not container.chart or facts["election.enabled"].value is False:
        return _NOT_JUDGED
    found = _of_release(container, lock, facts)
    # A chart works as it ships, so a doubt only matters once the values have touched the election.
    is_touched = any(facts[name].origin == WRITTEN for name in _CHOICES) and not facts["election.enabled"].unknown
    return _NOT_JUDGED if found[_DENIED].unknown and not is_touched else found


def _unknown(reason: str) -> Facts:
    return {_DENIED: Fact(unknown=reason)}


def _of_manifest(container: Container, lock: Lock, facts: Facts) -> Facts:
    workload, rbac = container.manifest, container.surroundings.rbac
    if workload.place.origin.is_template or not rbac.is_bound_beside(account := rbac.account(workload)):
        return _NOT_JUDGED
    near = rbac.nearest(account)
    if not lacking(near.rights, lock):
        return _ALLOWED
    held = near.plus(rbac.in_cluster(account)).plus(rbac.ready_made(account, lock))
    strays = rbac.strays(account)
    if allows(held.rights, lock) and not _was_meant(held, strays, lock):
        return _ALLOWED
    if not _may_elect(facts, [held, *(each.would_give for each in strays)]):
        return _NOT_JUDGED
    if held.is_partial and not _was_meant(held, [each for each in strays if each.obstacle.kind == "role"], lock):
        return _unknown(_ROLE_UNSEEN)
    if not rbac.has_account(account):
        return _unknown("the ServiceAccount is not in view, so it may have other roles")
    return _denied(container, account, held, lock, facts)


def _may_elect(facts: Facts, roles: list[Held]) -> bool:
    """Whether a profile, a setting or a role suggests that it takes a lock at all."""
    has_lock_setting = facts["lock.name_setting"].value or facts["lock.namespace_setting"].value
    if facts["election.enabled"].unknown != NO_SIGN or has_lock_setting:
        return True
    return any(right.names_leases for each in roles for right in each.rights)


def _was_meant(held: Held, strays: list[Stray], lock: Lock) -> bool:
    """Whether a binding that misses its mark would have allowed the Lease."""
    is_lacking = bool(lacking(held.rights, lock)) and not lock.avoids_lease
    return is_lacking and any(not lacking(held.plus(each.would_give).rights, lock) for each in strays)


def _denied(container: Container, account: Account, held: Held, lock: Lock, facts: Facts) -> Facts:
    container.consulted |= container.surroundings.rbac.files_of(account)
    found = _obstacle_at_its_line(container, account, held, lock, facts)
    return {
        _DENIED: Fact(found.verbs or lacking(held.rights, lock), found.place),
        "lock.obstacle": Fact(found.kind),
        "lock.allowed": Fact(found.allowed if found.allowed and "{" not in found.allowed else None),
    }


def _obstacle_at_its_line(container: Container, account: Account, held: Held, lock: Lock, facts: Facts) -> Obstacle:
    """What is in the way, with the line that is easiest to mend."""
    rbac = container.surroundings.rbac
    mending = (each.obstacle for each in rbac.strays(account) if not lacking(held.plus(each.would_give).rights, lock))
    found = next(mending, None) or obstacle(held.rights, lock)
    written = (facts[name].place for name in _CHOICES if facts[name].origin == WRITTEN)
    choice = next(written, None)
    if lock.chart_key:
        return Obstacle("key", found.verbs, choice, lock.chart_key)
    if found.kind == "namespace" and facts["lock.namespace_setting"].value:
        return found._replace(place=facts["lock.namespace"].place or found.place)
    if found.place:
        return found
    rule = next((each.rule for each in held.rights if each.names_leases), None)
    if container.chart and not rule:
        return found._replace(kind="namespace" if found.kind == "namespace" else "chart", place=choice)
    return found._replace(kind="verbs", place=rule or rbac.rules_of(account))


def _of_release(container: Container, lock: Lock, facts: Facts) -> Facts:
    chart, rbac = container.chart, container.surroundings.rbac
    assert chart
    if not chart.is_exact:
        return _NOT_JUDGED
    name, bound, grants = chart.rendering.text(ACCOUNT), chart.rendering.text(BOUND), chart.rendering.grants()
    account = Account(name.text or "{account}", own_namespace(container), container.manifest.site)
    held = _granted(grants)
    if lacking(held.rights, lock) and is_settled(account.name):
        held = held.plus(rbac.in_cluster(account)).plus(rbac.ready_made(account, lock))
    if not lacking(held.rights, lock):
        if facts["lock.namespace"].origin == WRITTEN and rests_on_a_guess(held.rights, lock):
            return _unknown("the release's namespace, in which the chart puts its role, is not known")
        return _ALLOWED
    if reason := next((each.unknown for each in (*grants, bound, name) if each.unknown), ""):
        return _unknown(reason)
    is_bound = bound.text or rbac.is_bound_beside(account)
    takes_a_lease = lock.needs_lease or any(each.resource == LEASES for each in held.rights)
    if not is_bound or lock.avoids_lease or not takes_a_lease:
        return _NOT_JUDGED
    if reason := _unseen_roles(container, chart.release, account, held):
        return _unknown(reason)
    return _denied(container, account, held, lock, facts)


def _granted(grants: list[Node]) -> Held:
    rights = []
    for namespace, name, verbs in (each.text.rsplit(" ", 2) for each in grants if not each.unknown):
        if verbs != UNSEEN:
            rights.append(Right(LEASES, frozenset(verbs.split(",")), name, namespace))
    return Held(rights, is_partial=any(each.text.endswith(UNSEEN) for each in grants))


def _unseen_roles(container: Container, release: Release, account: Account, held: Held) -> str:
    """Why the account may have more than what was learned and what is in view."""
    surroundings = container.surroundings
    if held.is_partial:
        return _ROLE_UNSEEN
    if not is_settled(account.name) and surroundings.rbac.has_lease_bindings(account):
        return "the name of its ServiceAccount is not known, and a role in view may be for it"
    if "RoleBinding" in release.around or any(_ADDS_A_ROLE.search(str(layer.plain())) for layer in release.layers):
        return "its values or the chart around it may add a role"
    if any(_is_patched(release, kind) for kind in _RBAC_KINDS):
        return "a patch may change the chart's roles"
    if any(map(surroundings.has_release_about_leases, ("", release.namespace, "kube-system"))):
        return "another release may add a role"
    return ""


def _is_patched(release: Release, kind: str) -> bool:
    metadata = assembled({"name": Node("", unknown="any of the chart's")}, None, "it is the chart's")
    node = assembled({"kind": Node(kind), "metadata": metadata}, release.place)
    role = manifest_of(node, kind, "rbac.authorization.k8s.io/v1")._replace(is_written=False)
    after = apply_to_output(release.steps, role)
    return not after or after.content.body is not role.content.body
