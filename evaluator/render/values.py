"""The values of a rendered release, each at the place where the user would change it."""

from collections.abc import Iterator

from ..kube.release import Release
from ..syntax.document import Route
from ..tree.layers import merge
from ..tree.node import CHART, MISSING, WRITTEN, Node, assembled
from .chart import Keys


class Values:
    def __init__(self, release: Release, vendored: list[Node], own: list[Node]) -> None:
        """Beneath the release's layers lie the defaults of third parties' charts and of the repository's own."""
        self._home = release.home
        self._tree = merge([*vendored, *release.possible_layers, *own, *release.layers])
        self.certain = merge([*vendored, *own, *release.layers])
        """Without the files that are only perhaps passed too."""
        self.nodes = dict(_walk(self.certain, ()))
        """Each value that is set, by its route."""
        self.written = (*own, *release.layers)
        # A chart that is told which image to run serves many, so what one of them lacks is not the chart's to add.
        given = (each for layer in release.layers for each in _walk(layer, ()))
        is_generic = any(route[-1:] in (("image",), ("repository",)) and node.text for route, node in given)
        self._editable = release.layers if is_generic else self.written
        self.data = self.certain.plain()
        self.hidden = self._tree.unknown or self._tree.rest
        """Why any value may differ from what it seems."""

    def get(self, route: Route) -> Node:
        return self.nodes.get(route) or self.certain.get(*route)

    def at(self, route: Route) -> Node:
        """What is not written, or only by a third party, belongs in the user's block that is nearest to it."""
        node = self._tree.get(*route)
        is_in_list = any(isinstance(key, int) for key in route)
        if is_in_list or (node.place and node.raw is not MISSING and not node.is_map):
            return node
        placed = node.at(self._home._replace(route=self._home.route + route))
        placed.origin = CHART
        for depth in range(len(route), 0, -1):
            blocks = (layer.get(*route[:depth]) for layer in reversed(self._editable))
            places = [each.place for each in blocks if each.place and (each.is_map or each.raw is None)]
            if places := [place for place in places if not place.origin.is_render and not place.holds_text]:
                shared = (place for place in places if place.document is self._home.document)
                placed.place = (found := next(shared, places[0]))._replace(route=found.route + route[depth:])
                placed.origin = WRITTEN if depth == len(route) else CHART
                break
        return placed


def under(keys: Keys, values: Node) -> Node:
    for key in reversed(keys):
        values = assembled({key: values})
    return values


def _walk(node: Node, route: Route) -> Iterator[tuple[Route, Node]]:
    yield route, node
    for key, child in node.items() if node.is_map else enumerate(node.elements()):
        yield from _walk(child, (*route, key))
