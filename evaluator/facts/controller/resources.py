"""A container's effective requests and limits."""

import re

from ...kube.nearness import SAME_FOLDER, closeness
from ...kube.units import CPU, MEMORY, parse_quantity
from ...tree.node import KUBERNETES, Node
from ..fact import Fact, Facts, fact_of
from .settings import Container

_FIELDS = [(section, unit) for section in ("limits", "requests") for unit in (CPU, MEMORY)]


def resource_facts(container: Container) -> tuple[Facts, list[Facts]]:
    """The controller's facts, and those of each quantity that is set."""
    facts: Facts = {}
    quantities = []
    for section, unit in _FIELDS:
        name = f"{section}.{unit}"
        node = container.node.get("resources", section, unit)
        if not node.present and not node.unknown and (shared := container.pod.get("resources", section, unit)).present:
            node = shared
        fact = fact_of(node, parse_quantity(node.text) if node.present else None, unit)
        limit = facts.get(f"limits.{unit}") if section == "requests" else None
        if node.present and not node.unknown:
            quantities.append(quantity := _quantity(name, node, fact, limit))
            if quantity["quantity.invalid"].value or quantity["quantity.slip"].value:
                fact = fact._replace(value=None, unknown=f"{name} is not a usable quantity")
        elif limit and not node.unknown:
            unknown = limit.unknown or ("" if limit.value else _limit_range(container))
            fact = fact._replace(value=limit.value, origin=KUBERNETES, unknown=unknown)
        facts[name] = fact
    return facts, quantities


def _limit_range(container: Container) -> str:
    manifest = container.manifest
    for limits in container.index.of_kind("LimitRange"):
        if limits.namespace == manifest.namespace and closeness(limits.scope, manifest.scope) >= SAME_FOLDER:
            return f"the LimitRange {limits.name} may set it"
    return ""


def _quantity(name: str, node: Node, fact: Fact, limit: Fact | None) -> Facts:
    text, value = node.text.strip(), fact.value
    if fact.unit == MEMORY:
        slip = value is not None and 0 < value < 100_000 and bool(re.fullmatch(r"[0-9.]+m?|[0-9.]{1,4}m", text))
    else:
        slip = value is not None and (value >= 100 or text.endswith("i"))
    meant = _meant(text, fact.unit) if slip or value is None else None
    # `fix` writes what was meant, and must not produce a request above its limit or lower a value.
    size = parse_quantity(meant or "") or 0
    is_safe = size > (value or 0) and not (limit and (limit.unknown or size > (limit.value or size)))
    return {
        "quantity.name": Fact(name),
        "quantity.text": fact_of(node, node.text or "a list or a map"),
        "quantity.value": fact,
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
        return number if cores else f"{number}m" if suffix in ("", "m", "mi") else None
    if not suffix:
        return f"{number}{'Gi' if float(number) < 16 else 'Mi'}"
    return f"{number}{suffix[0].upper()}i" if re.fullmatch(r"[kmgt]i?b?", suffix) else None
