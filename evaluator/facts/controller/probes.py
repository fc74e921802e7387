"""A container's probes with Kubernetes' defaults applied, and the budgets that follow from them."""

from ...kube.probes import PROBE_FIELDS, PROBE_KINDS
from ...tree.node import KUBERNETES, Node
from ..fact import Fact, Facts, derived, fact_of, slot_of
from .container import Container


def probe_facts(container: Container) -> Facts:
    facts: Facts = {}
    for kind in PROBE_KINDS:
        node = container.node.child(f"{kind}Probe")
        doubt = node.misfit(dict)
        is_set = node.truthy and not doubt
        facts[f"{kind}.present"] = Fact(is_set, node.place, node.origin, unknown=doubt or ("" if is_set else node.rest))
        for name, (field, default) in PROBE_FIELDS.items():
            value = node.child(field)
            number = _whole(value)
            in_force, unknown = (number or default) if is_set else None, value.unknown
            if _is_invalid(value):
                in_force, unknown = None, f"{field} is not a whole number"
            origin = value.origin if number else KUBERNETES
            facts[f"{kind}.{name}"] = Fact(in_force, value.place, origin, unknown, slot_of(value), applies=is_set)
    return facts | _budgets(facts)


def each_probe(container: Container, facts: Facts) -> list[Facts]:
    """The facts of each probe that `facts` show it to have."""
    probes = []
    for kind in (each for each in PROBE_KINDS if facts[f"{each}.present"].value):
        node = container.node.child(f"{kind}Probe")
        fields = [(field, node.child(field)) for field, _ in PROBE_FIELDS.values()]
        invalid = next((fact_of(value, field) for field, value in reversed(fields) if _is_invalid(value)), Fact())
        probes.append({"probe.kind": Fact(kind), "probe.invalid": invalid, **_target(node, container)})
    return probes


def _is_invalid(value: Node) -> bool:
    return value.present and not value.unknown and _whole(value) is None


def _whole(value: Node) -> int | None:
    return value.raw if type(value.raw) is int and 0 <= value.raw < 2**31 else None


def _target(probe: Node, container: Container) -> Facts:
    handler = next((probe.child(key) for key in ("httpGet", "tcpSocket") if probe.child(key).present), Node())
    port, ports, host = handler.child("port"), container.node.child("ports"), handler.child("host")
    names = [entry.child("name") for entry in ports.elements()]
    doubt = ports.misfit(list) or next((name.unknown for name in names if name.unknown), "")
    is_named = isinstance(port.raw, str) and not port.text.isdigit()
    return {
        "probe.port_name": fact_of(port, port.text if is_named else None),
        "probe.host": fact_of(host, host.text or None),
        "port_names": Fact([name.text for name in names if name.text], unknown=doubt),
    }


def _budgets(facts: Facts) -> Facts:
    """What is survived whatever the phase of the kubelet's ticker: one period less than is usually quoted."""
    timeout, period, failures = (facts[f"liveness.{name}"] for name in ("timeout", "period", "failures"))
    hang = derived(_hang, timeout, period, failures)
    guarded = facts["startup.present"]
    kind = "startup" if guarded.value else "liveness"
    inputs = [facts[f"{kind}.{name}"] for name in ("delay", "period", "failures")]
    allowance = derived(_allowance, guarded, *inputs)
    return {"liveness.hang": hang, "startup.allowance": allowance}


def _hang(timeout: float, period: float, failures: float) -> float:
    return (failures - 1) * max(period, timeout) + timeout


def _allowance(has_startup_probe: bool, delay: float, period: float, failures: float) -> float:
    """The first is only an input so that the result is unknown when that is."""
    return delay + (failures - 1) * period
