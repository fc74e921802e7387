"""A container's effective requests and limits."""

import re

from ...kube.units import CPU, MEMORY, parse_quantity
from ...sources.argocd.application import ARGO_CD
from ...tree.node import KUBERNETES, WRITTEN, Node
from ..fact import Fact, Facts, fact_of
from .container import Container

LIMIT_RANGE = "limitrange"
_REQUEST_DEFAULTS = ("defaultRequest", "default", "max", "min")


def resource_facts(container: Container, deployer: str) -> tuple[Facts, list[Facts]]:
    """The controller's facts, and those of each quantity that is set."""
    facts: Facts = {}
    quantities = []
    for section in ("limits", "requests"):
        for unit in (CPU, MEMORY):
            name, node = f"{section}.{unit}", _written(container, section, unit)
            fact = fact_of(node, parse_quantity(node.text) if node.present else None)
            limit = facts.get(f"limits.{unit}") if section == "requests" else None
            if node.present and not node.unknown:
                quantities.append(quantity := _quantity(name, unit, node, fact, limit))
                if quantity["quantity.invalid"].value or quantity["quantity.slip"].value:
                    fact = fact._replace(value=None, unknown=f"{name} is not a usable quantity")
            elif not node.unknown and limit:
                fact = _default_request(container, fact, limit, unit)
            elif not node.unknown:
                fact = _default_limit(container, fact, unit)
            facts[name] = fact
    return facts | {"limits.null": _null_limits(container, deployer)}, quantities


def _written(container: Container, section: str, unit: str) -> Node:
    """The pod's own resources count only where the container says nothing that would take their place."""
    resources = container.node.child("resources")
    own, limit = resources.get(section, unit), resources.get("limits", unit)
    if own.present or own.unknown or limit.present or limit.unknown:
        return own
    is_shared = container.pod.glance("resources", section, unit) is not None
    return container.pod.get("resources", section, unit) if is_shared else own


def _container_ranges(container: Container) -> list[Node]:
    entries = []
    for limit_range in container.surroundings.limit_ranges(container.manifest):
        container.consulted |= limit_range.files
        listed = limit_range.node.get("spec", "limits").elements()
        entries += [entry for entry in listed if entry.child("type").text == "Container"]
    return entries


def _default_limit(container: Container, absent: Fact, unit: str) -> Fact:
    """A LimitRange gives its `default`, or else its `max`. The cure is still a limit of the container's own."""
    for entry in _container_ranges(container):
        for default in (entry.get("default", unit), entry.get("max", unit)):
            if default.present:
                value, place = parse_quantity(default.text), absent.place or default.place
                return absent._replace(value=value, place=place, origin=LIMIT_RANGE, unknown=default.unknown)
    return absent


def _default_request(container: Container, absent: Fact, limit: Fact, unit: str) -> Fact:
    if limit.origin != LIMIT_RANGE and (limit.value or limit.unknown):
        return absent._replace(value=limit.value, origin=KUBERNETES, unknown=limit.unknown)
    defaults = (entry.get(key, unit) for entry in _container_ranges(container) for key in _REQUEST_DEFAULTS)
    unknown = "a LimitRange may set it" if any(each.present or each.unknown for each in defaults) else ""
    return absent._replace(origin=KUBERNETES, unknown=unknown)


def _null_limits(container: Container, deployer: str) -> Fact:
    limits = container.node.get("resources", "limits")
    nodes = {unit: limits.child(unit) for unit in (CPU, MEMORY)}
    nulls = {unit: node for unit, node in nodes.items() if node.raw is None and node.origin == WRITTEN}
    if not nulls:
        return Fact()
    first = next(iter(nulls.values()))
    dropped = "client-side apply, which Argo CD uses by default, drops a null" if deployer == ARGO_CD else ""
    return Fact([f"limits.{unit}" for unit in nulls], first.place, WRITTEN, first.unknown or dropped)


def _quantity(name: str, unit: str, node: Node, fact: Fact, limit: Fact | None) -> Facts:
    text, value = node.text.strip(), fact.value
    if unit == MEMORY:
        slip = value is not None and 0 < value < 100_000 and bool(re.fullmatch(r"[0-9.]+m?|[0-9.]{1,4}m", text))
    else:
        slip = value is not None and (value >= 100 or text.endswith("i"))
    meant = _meant(text, unit) if slip or value is None else None
    # `fix` writes what was meant, and must not produce a request above its limit or lower a value.
    size = parse_quantity(meant or "") or 0
    is_safe = size > (value or 0) and not (limit and (limit.unknown or size > (limit.value or size)))
    return {
        "quantity.name": Fact(name),
        "quantity.text": fact_of(node, node.text or "a list or a map"),
        "quantity.value": fact._replace(unit=unit),
        "quantity.invalid": Fact(value is None),
        "quantity.slip": Fact(slip),
        "quantity.meant": Fact(meant),
        "quantity.correction": Fact(meant if is_safe else None),
    }


def _meant(text: str, unit: str) -> str | None:
    match = re.fullmatch(r"([0-9]{1,9}(?:[.,][0-9]{1,9})?) ?([A-Za-z]*)", text)
    if not match:
        return None
    number, suffix = match[1].replace(",", "."), match[2].lower()
    if unit == CPU:
        cores = suffix in ("cpu", "cpus", "core", "cores", "vcpu") or (not suffix and float(number) < 100)
        if cores:
            return number
        return f"{number}m" if suffix in ("", "m", "mi") else None
    if not suffix:
        return f"{number}{'Gi' if float(number) < 16 else 'Mi'}"
    return f"{number}{suffix[0].upper()}i" if re.fullmatch(r"[kmgt]i?b?", suffix) else None
