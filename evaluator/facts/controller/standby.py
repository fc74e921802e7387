"""Whether a replica that does not lead can become ready, and whether a rollout waits for that."""

import re

from ...knowledge.binary import Binary
from ...sources.operated import OPERATOR
from ...tree.node import KUBERNETES, Node
from ..fact import Fact, Facts, fact_of
from .container import Container
from .listeners import address_in, listening, target_of

_DEFAULT_SHARE = "25%"


def standby_facts(container: Container, binary: Binary, replicas: Fact) -> Facts:
    if not binary.leader_only:
        return {}
    return {"readiness.leader_only": _needs_the_lease(container, binary), "rollout.waits": _waits(container, replicas)}


def _needs_the_lease(container: Container, binary: Binary) -> Fact:
    assert binary.leader_only
    probe, target = container.node.child("readinessProbe"), target_of(container, "readiness")
    if not target:
        # In a remote base it is upstream's own probe.
        return Fact(bool(container.manifest.part_of and probe.unknown and not probe.present))
    if not target.port.present and not container.manifest.is_written:
        return Fact(True)
    setting = listening(container, binary.leader_only, binary)
    address = address_in(setting.text)
    is_asked = address is not None and address.port == target.number
    return Fact(is_asked, target.port.place, unknown=target.port.unknown or ("" if is_asked else setting.unknown))


def _waits(container: Container, replicas: Fact) -> Fact:
    """Whether a Deployment keeps its one ready pod until a new one is ready. Upstream's own strategy is trusted."""
    strategy = container.manifest.node.get("spec", "strategy")
    kind, limits = strategy.child("type"), strategy.child("rollingUpdate")
    is_hidden = bool(kind.unknown) or container.manifest.site.deployer == OPERATOR
    is_upstreams = is_hidden and not kind.present and not limits.present
    if container.manifest.kind != "Deployment" or kind.text == "Recreate" or is_upstreams or not replicas.value:
        return Fact(False)
    unavailable = _pods(limits.child("maxUnavailable"), replicas.value, rounds_up=False)
    surge = _pods(limits.child("maxSurge"), replicas.value, rounds_up=True)
    written = next((node for node in (limits.child("maxUnavailable"), kind) if node.present), strategy)
    if unavailable is None or surge is None or (kind.present and kind.unknown):
        return fact_of(written, None)._replace(unknown="its update strategy is not known")
    # Kubernetes takes one pod down if both are 0.
    allowed = unavailable if unavailable or surge else 1
    return fact_of(written, allowed < replicas.value, "" if written.present else KUBERNETES)


def _pods(limit: Node, replicas: int, rounds_up: bool) -> int | None:
    match = re.fullmatch(r"([0-9]{1,9})(%?)", limit.text or _DEFAULT_SHARE)
    if not match:
        return None
    return (int(match[1]) * replicas + (99 if rounds_up else 0)) // 100 if match[2] else int(match[1])
