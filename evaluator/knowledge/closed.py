"""The blocks that a chart's values.schema.json closes, as a tree of the keys that lead to them and that they allow."""

from collections.abc import Iterator
from typing import Any

from ..namedtuples import NamedTuple
from ..syntax.document import Route
from ..syntax.templates import placeholder
from ..tree.node import Node

CLOSED = "(closed)"
"""Marks a block that takes only the keys that it lists."""
OTHERS = "(others)"
"""Describes the value of each key that the block does not list."""
ITEMS = "(items)"
FREE = 1
"""A value in which nothing is closed."""


class Refusal(NamedTuple):
    route: Route
    allowed: list[str]
    """The keys that its block takes."""


def refusals(values: Node, tree: Any, route: Route = ()) -> Iterator[Refusal]:
    """Helm's versions differ on a null, so one is never refused."""
    if not isinstance(tree, dict) or values.unknown:
        return
    for position, item in enumerate(values.elements() if ITEMS in tree else ()):
        yield from refusals(item, tree[ITEMS], (*route, position))
    for key, value in values.items():
        if not value.present or placeholder(key):
            continue
        if key in tree or CLOSED not in tree:
            yield from refusals(value, tree.get(key, tree.get(OTHERS)), (*route, key))
        else:
            yield Refusal((*route, key), [each for each in tree if each not in (CLOSED, ITEMS)])
