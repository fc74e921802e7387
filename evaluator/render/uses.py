"""The values that a release's templates may read. These are only candidates: a render shows which of them act."""

from collections.abc import Iterator
from functools import lru_cache

from ..helm.actions import named_in, parsed
from ..helm.references import References
from ..namedtuples import NamedTuple
from ..syntax.document import Route
from ..tree.node import Node
from .chart import Chart, Keys
from .values import Values

_EACH = "*"
"""Stands for every entry of what a `range` goes over."""


class Use(NamedTuple):
    is_copied: bool = False
    """As a whole, such as by toYaml or merge."""
    literals: frozenset[str] = frozenset()
    """The texts that it is compared with."""


def read_by(chart: Chart, values: Values) -> dict[Route, Use]:
    found: dict[Route, Use] = {}
    every = tuple(text for _, each in chart.walk() for text in each.templates().values())
    for keys, each in chart.walk():
        references = _references(tuple(each.templates().items()), every)
        for path in references.paths:
            for route in _routes(keys, path, values):
                earlier = found.get(route, Use())
                literals = earlier.literals.union(references.literals.get(path, ()))
                found[route] = Use(earlier.is_copied or path in references.copied, literals)
    return dict(sorted(found.items(), key=lambda item: repr(item[0])))


@lru_cache(maxsize=64)
def _references(own: tuple[tuple[str, str], ...], every: tuple[str, ...]) -> References:
    found = References(named_in(every), lambda _: [_EACH])
    for name, text in own:
        found.read(name, parsed(text).main)
    # An include with a computed name, or one in a value that goes through tpl, may reach the others.
    for name, body in named_in(text for _, text in own).items():
        if name not in found.texts:
            found.read(name, body)
    return found


def _routes(chart: Keys, path: Keys, values: Values) -> Iterator[Route]:
    """A subchart's global values may also be set at the top."""
    for start in {chart, () if path[0] == "global" else chart}:
        yield from _writable(start, path, values)


def _writable(start: Route, path: Keys, values: Values) -> Iterator[Route]:
    if not path:
        yield start
        return
    node = values.nodes.get(start, Node())
    if path[0] == _EACH:
        for key in node.names() or range(len(node.elements())):
            yield from _writable((*start, key), path[1:], values)
    elif node.is_map or not node.present:
        yield from _writable((*start, path[0]), path[1:], values)
