"""Whether a controller may hold its lock, by the roles in view and those that its chart would render."""

from ...charts.leases import is_settled
from ...knowledge.leases import ACCOUNT, BOUND, UNSEEN
from ...kube.manifest import manifest_of
from ...kube.release import Release
from ...sources.kustomize.transforms import apply_to_output
from ...tree.node import WRITTEN, Node, assembled
from ..fact import NOT_APPLICABLE, Fact, Facts
from .container import Container
from .lock import own_namespace
from .rbac import Account, Held
from .rights import LEASES, Lock, Obstacle, Right, allows, lacking, obstacle, rests_on_a_guess

_DENIED = "election.denied_verbs"
_RBAC_KINDS = ("Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding")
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
    is_touched = any(facts[name].origin == WRITTEN for name in ("election.enabled", "lock.name", "lock.namespace"))
    is_touched = is_touched and not facts["election.enabled"].unknown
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
    if held.is_partial and not _was_meant(held, [each for each in strays if each[0].kind == "role"], lock):
        return _unknown("one of the ServiceAccount's roles is not in view")
    if not rbac.has_account(account):
        return _unknown("the ServiceAccount is not in view, so it may have other roles")
    return _denied(container, account, held, lock, facts)


def _was_meant(held: Held, strays: list[tuple[Obstacle, Held]], lock: Lock) -> bool:
    """Whether a binding that misses its mark would have allowed the Lease."""
    is_lacking = bool(lacking(held.rights, lock)) and not lock.avoids_lease
    return is_lacking and any(not lacking(held.plus(other).rights, lock) for _, other in strays)


def _denied(container: Container, account: Account, held: Held, lock: Lock, facts: Facts) -> Facts:
    rbac = container.surroundings.rbac
    container.consulted |= rbac.files_of(account)
    mending = (each for each, other in rbac.strays(account) if not lacking(held.plus(other).rights, lock))
    found = next(mending, None) or obstacle(held.rights, lock)
    name, namespace = facts["lock.name"], facts["lock.namespace"]
    rule = next((each.rule for each in held.rights if each.names_leases), None)
    chosen = next((each.place for each in (namespace, name, facts["election.enabled"]) if each.origin == WRITTEN), None)
    if lock.chart_key:
        found = Obstacle("key", found.verbs, chosen, lock.chart_key)
    elif found.kind == "namespace" and facts["lock.namespace_setting"].value:
        found = found._replace(place=namespace.place or found.place)
    elif container.chart and not found.place and not rule:
        found = found._replace(kind="chart" if found.kind != "namespace" else found.kind, place=chosen)
    elif not found.place:
        found = found._replace(kind="verbs", place=rule or rbac.rules_of(account))
    return {
        _DENIED: Fact(found.verbs or lacking(held.rights, lock), found.place),
        "lock.obstacle": Fact(found.kind),
        "lock.allowed": Fact(found.allowed if found.allowed and "{" not in found.allowed else None),
    }


def _of_release(container: Container, lock: Lock, facts: Facts) -> Facts:
    chart, rbac = container.chart, container.surroundings.rbac
    assert chart
    if not chart.is_exact:
        return _NOT_JUDGED
    name, grants = chart.rendering.text(ACCOUNT), chart.rendering.grants()
    account = Account(name.text or "{account}", own_namespace(container), container.manifest.site)
    held = Held([_right(each.text) for each in grants if not each.unknown and not each.text.endswith(UNSEEN)])
    if lacking(held.rights, lock) and is_settled(account.name):
        held = held.plus(rbac.in_cluster(account)).plus(rbac.ready_made(account, lock))
    if not lacking(held.rights, lock):
        if facts["lock.namespace"].origin == WRITTEN and rests_on_a_guess(held.rights, lock):
            return _unknown("the release's namespace, in which the chart puts its role, is not known")
        return _ALLOWED
    if reason := next((each.unknown for each in (*grants, chart.rendering.text(BOUND), name) if each.unknown), ""):
        return _unknown(reason)
    is_bound = chart.rendering.text(BOUND).text or rbac.is_bound_beside(account)
    if not is_bound or lock.avoids_lease or not (lock.needs_lease or any(r.resource == LEASES for r in held.rights)):
        return _NOT_JUDGED
    if held.is_partial or any(each.text.endswith(UNSEEN) for each in grants):
        return _unknown("one of the ServiceAccount's roles is not in view")
    if not is_settled(account.name) and rbac.has_lease_bindings(account):
        return _unknown("the name of its ServiceAccount is not known, and a role in view may be for it")
    if reason := _other_roles(container, chart.release):
        return _unknown(reason)
    return _denied(container, account, held, lock, facts)


def _right(grant: str) -> Right:
    namespace, name, verbs = grant.rsplit(" ", 2)
    return Right(LEASES, frozenset(verbs.split(",")), name, namespace)


def _other_roles(container: Container, release: Release) -> str:
    """Why Helm may render roles that were not learned."""
    if "RoleBinding" in release.around or any(_may_hold_roles(layer) for layer in release.layers):
        return "its values or the chart around it may add a role"
    if any(_is_patched(release, kind) for kind in _RBAC_KINDS):
        return "a patch may change the chart's roles"
    namespaces = ("", release.namespace, "kube-system")
    others = (each for each in container.surroundings.releases if each.namespace in namespaces)
    texts = (each.on_disk.templates if each.on_disk else str([one.plain() for one in each.layers]) for each in others)
    return "another release may add a role" if any("coordination.k8s.io" in text for text in texts) else ""


def _may_hold_roles(layer: Node) -> bool:
    text = str(layer.plain())
    return "RoleBinding" in text or "coordination.k8s.io" in text


def _is_patched(release: Release, kind: str) -> bool:
    metadata = assembled({"name": Node("", unknown="any of the chart's")}, None, "it is the chart's")
    node = assembled({"kind": Node(kind), "metadata": metadata}, release.place)
    role = manifest_of(node, kind, "rbac.authorization.k8s.io/v1")._replace(is_written=False)
    after = apply_to_output(release.steps, role)
    return not after or after.content.body is not role.content.body
