"""The blocks of a generic chart's values, and how one inherits from another."""

from collections.abc import Iterator

from ...knowledge.generic import GenericLayout, Route
from ...kube.release import Release
from ...namedtuples import NamedTuple
from ...tree.layers import merge
from ...tree.node import CHART, MISSING, Node, rewritten

_DISPUTED = "the chart's versions differ on whether an empty value replaces the default that it is merged with"


class Block(NamedTuple):
    """The values of one workload."""

    key: str
    node: Node
    values: Node
    """Those of the whole release."""
    layout: GenericLayout

    @property
    def settings(self) -> Node:
        return at(self.node, self.layout.settings)


def at(node: Node, route: Route | None) -> Node:
    return Node() if route is None else node.get(*route)


def is_off(switch: Node) -> bool:
    """For one that is on by default, and so also where it is hidden."""
    return switch.present and not switch.truthy


def enabled_items(holder: Node) -> list[tuple[str, Node]]:
    """In the order of their keys, as a template goes through them."""
    items = ((key, holder.child(key)) for key in sorted(holder.names()))
    return [(key, each) for key, each in items if each.is_map and not is_off(each.child("enabled"))]


def workload_blocks(release: Release, layout: GenericLayout) -> Iterator[Block]:
    defaults = Node(layout.defaults, None, CHART)
    values = release.values(defaults)
    if layout.workloads is None:
        if not is_off(at(values, layout.settings).child("enabled")):
            yield Block("", values, values, layout)
        return
    for key, _ in enabled_items(values.get(*layout.workloads)):
        route = (*layout.workloads, key)
        moved = _at_home_with(route, release)
        own = values if moved is release else moved.values(defaults)
        yield Block(key, own.get(*route), own, layout)


def _at_home_with(route: Route, release: Release) -> Release:
    """A key that is added to a layer without this workload would declare it for all who share that layer."""
    places = [layer.place for layer in release.layers if layer.place and layer.get(*route).is_map]
    return release._replace(home=places[-1]) if places and release.home not in places else release


def inherited(key: str, holder: Node, defaults: Node, strategy: Node) -> Node:
    """A setting that may have a default elsewhere in the values."""
    own = holder.child(key)
    if not defaults.present and not defaults.unknown:
        return own
    default = defaults.child(key)
    if strategy.text == "merge" and default.truthy and own.raw is not MISSING:
        own = rewritten(own, lambda data: not data, lambda empty: empty.blurred(_DISPUTED))
        if own.is_map and default.is_map:
            return merge([default, own], home=own.place)
        return own if own.truthy else own.blurred(_DISPUTED)
    if own.truthy or own.raw is False or own.unknown or not (default.present or default.unknown):
        return own
    return default


def sealed_throughout(node: Node, reason: str) -> Node:
    if node.is_map:
        node = node.with_parts({key: sealed_throughout(child, reason) for key, child in node.items()})
    elif node.is_list:
        node = node.with_parts([sealed_throughout(child, reason) for child in node.elements()])
    return node.sealed(reason)
