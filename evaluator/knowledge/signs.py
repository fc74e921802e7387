"""Reads the values of a chart without a profile by policies/conventions.yaml."""

from collections.abc import Iterator

from ..tree.node import Node, assembled, unseen
from .conventions import conventions, matches

NO_DEFAULTS = "the chart has no profile, so its defaults are not known"
POD_FIELDS = ("resources", "livenessProbe", "readinessProbe", "startupProbe")


def container_blocks(values: Node) -> Iterator[tuple[list[str], Node]]:
    """The maps that may describe a controller's container, each with its route."""
    usual = conventions()["values"]["blocks"]
    names = values.names()
    named = [key for key in names if matches("controllerBlock", key) and "." not in key]
    for path in (usual[0], *named, *usual[1:]):
        route = [key for key in path.split(".") if key]
        if (not route or route[0] in names) and (block := values.get(*route)).is_map:
            yield route, block


def is_container_block(route: tuple[str, ...] | None) -> bool:
    if route is None:
        return False
    is_named = len(route) == 1 and matches("controllerBlock", route[0])
    return is_named or (".".join(route) or ".") in conventions()["values"]["blocks"]


def blocks_with_pods(values: Node) -> list[tuple[list[str], Node]]:
    """Those of the container blocks that are on, and set resources or a probe."""
    blocks = (each for each in container_blocks(values) if each[1].child("enabled").raw is not False)
    return [(route, block) for route, block in blocks if any(block.child(field).truthy for field in POD_FIELDS)]


def first_of(holders: list[Node], kind: str) -> Node:
    """The first setting of a kind, such as `replicas`, under any of its usual keys."""
    nodes = (holder.child(key) for holder in holders for key in conventions()["values"][kind])
    return next((node for node in nodes if node.present), unseen(NO_DEFAULTS))


def is_controller_chart(name: str, values: Node) -> bool:
    if matches("operatorChart", name):
        return True
    known = conventions()["values"]
    blocks = [block for _, block in container_blocks(values)]
    keys = {key for block in blocks for key in block.names()}
    if any(matches("electionSign", key) for key in keys) or not keys.isdisjoint(known["firmSigns"]):
        return True
    if matches("tellingName", name) and not keys.isdisjoint(known["secondSigns"]):
        return True
    arguments = (item for block in blocks for item in first_of([block], "args").elements())
    has_arguments = not keys.isdisjoint(known["args"])
    return has_arguments and any(matches("electionSign", item.text.partition("=")[0]) for item in arguments)


def crd_switches(values: Node) -> dict[str, Node]:
    """The keys that turn the chart's CRDs off, unless another turns them on."""
    nodes = {path: values.get(*path.split(".")) for path in conventions()["values"]["crdSwitches"]}
    is_on = any(node.raw is True for node in nodes.values())
    return {path: node for path, node in nodes.items() if node.raw is False and not is_on}


def election_settings(holders: list[Node]) -> Node:
    """Settings such as leaderElection.enabled, under the flat names that flags and variables have."""
    settings: dict[str, Node] = {}
    for holder in reversed(holders):
        for key in holder.names():
            if matches("electionSign", key):
                value = holder.child(key)
                settings |= {f"{key}-{name}": inner for name, inner in value.items()} if value.is_map else {key: value}
    return assembled(settings)
