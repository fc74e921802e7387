"""Whether some rights let their holder keep a lock, and if not, what stands in the way."""

from collections.abc import Iterable, Sequence

from ...charts.leases import OWN_NAMESPACE, is_settled
from ...knowledge.leases import ANY
from ...kube.manifest import Manifest
from ...namedtuples import NamedTuple
from ...syntax.document import Place

VERBS = ("get", "create", "update")
LEASES = "leases"
OLDER_LOCKS = ("configmaps", "endpoints")


class Lock(NamedTuple):
    """A name or a namespace that is not known is a hole in braces."""

    name: str
    namespace: str
    needs_lease: bool = False
    avoids_lease: bool = False
    chart_key: str = ""
    """The value that would have moved the chart's role too, where an argument has moved only the lock."""


class Right(NamedTuple):
    resource: str
    verbs: frozenset[str]
    name: str = ANY
    namespace: str = ANY
    names_leases: bool = False
    """Whether its rule spells the resource out."""
    rule: Place | None = None
    is_barred_from_creating: bool = False
    """Its rule has the verb, but also names, and a request to create has no name yet."""
    binding: Manifest | None = None


class Obstacle(NamedTuple):
    kind: str
    """A value of the fact lock.obstacle."""
    verbs: list[str]
    place: Place | None = None
    allowed: str = ""
    """The name or the namespace that the roles do allow."""


def namespace_of(manifest: Manifest) -> str:
    """A hole if the files do not show it."""
    namespace = manifest.namespace
    if manifest.namespaces == ("",) and manifest.applier and manifest.applier.kind == "Application":
        namespace = manifest.applier.node.get("spec", "destination", "namespace").text
    return namespace if is_settled(namespace) else OWN_NAMESPACE


def may_be(one: str, other: str) -> bool:
    """A doubt must not become a finding, so what is not known agrees with everything."""
    return one == other or not is_settled(one) or not is_settled(other)


def lacking(rights: Iterable[Right], lock: Lock, resource: str = LEASES) -> list[str]:
    fitting = (each for each in rights if may_be(each.namespace, lock.namespace) and may_be(each.name, lock.name))
    held = {verb for each in fitting if each.resource == resource for verb in each.verbs}
    return [verb for verb in VERBS if verb not in held]


def allows(rights: Sequence[Right], lock: Lock) -> bool:
    """A role that names leases shows that the program takes one, whatever else it may write."""
    if not lacking(rights, lock):
        return True
    if lock.needs_lease or (not lock.avoids_lease and any(each.names_leases for each in rights)):
        return False
    return any(not lacking(rights, Lock(ANY, ANY), resource) for resource in OLDER_LOCKS)


def rests_on_a_guess(rights: Sequence[Right], lock: Lock) -> bool:
    """Whether it is only allowed if the deployer's namespace happens to be the one that the lock is in."""
    certain = [each for each in rights if each.namespace != OWN_NAMESPACE]
    return is_settled(lock.namespace) and not allows(certain, lock)


def obstacle(rights: Sequence[Right], lock: Lock) -> Obstacle:
    """For rights that do not allow the lock."""
    leases = [each for each in rights if each.resource == LEASES]
    missing = lacking(leases, lock)
    barred = next((each for each in leases if each.is_barred_from_creating), None)
    if barred and missing == ["create"]:
        return Obstacle("create", missing, barred.rule and barred.rule.child("resourceNames"))
    if nowhere := lacking(leases, Lock(ANY, ANY)):
        return Obstacle("verbs", nowhere)
    named = [each for each in leases if each.name != ANY and may_be(each.namespace, lock.namespace)]
    for right in named:
        if not lacking(leases, lock._replace(name=right.name)):
            return Obstacle("name", missing, right.rule and right.rule.child("resourceNames"), right.name)
    for right in leases:
        if right.namespace != ANY and not lacking(leases, lock._replace(namespace=right.namespace)):
            place = right.binding.node.get("metadata", "namespace").place if right.binding else None
            return Obstacle("namespace", missing, place, right.namespace)
    return Obstacle("verbs", missing)
