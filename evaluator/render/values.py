"""The values of a rendered release, each at the place where the user would change it."""

from collections.abc import Iterator

from ..knowledge.conventions import matches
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
        self._own = own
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
        overriding = () if is_in_list else self._layers_that_retime(route)
        if is_in_list or (node.place and node.raw is not MISSING and not node.is_map and not overriding):
            return node
        placed = node.at(self._home._replace(route=self._home.route + route))
        placed.origin = CHART
        for depth in range(len(route), 0, -1):
            blocks = (layer.get(*route[:depth]) for layer in reversed(overriding or self._editable))
            places = [each.place for each in blocks if each.place and (each.is_map or each.raw is None)]
            if places := [place for place in places if not place.origin.is_render and not place.holds_text]:
                shared = (place for place in places if place.document is self._home.document)
                block = next(shared, places[0])
                placed.place = block._replace(route=block.route + route[depth:])
                placed.origin = WRITTEN if depth == len(route) else CHART
                break
        return placed

    def _layers_that_retime(self, route: Route) -> tuple[Node, ...]:
        """A lease and its renew deadline change together. Raising only one in a chart's defaults may break those."""
        if not _is_timing(route, self.get(route)):
            return ()
        setting = [index for index, layer in enumerate(self.written) if layer.get(*route).present]
        if not setting or setting[-1] >= len(self._own):
            return ()
        above, block = self.written[setting[-1] + 1 :], route[:-1]
        beside = (each for layer in above for each in layer.get(*block).items())
        is_retimed = any(_is_timing((*block, key), node) and not matches("retryKey", key) for key, node in beside)
        return above if is_retimed else ()


def _is_timing(route: Route, node: Node) -> bool:
    return node.text[:1].isdigit() and matches("electionSetting", "-".join(map(str, route[-2:])))


def under(keys: Keys, values: Node) -> Node:
    for key in reversed(keys):
        values = assembled({key: values})
    return values


def _walk(node: Node, route: Route) -> Iterator[tuple[Route, Node]]:
    yield route, node
    for key, child in node.items() if node.is_map else enumerate(node.elements()):
        yield from _walk(child, (*route, key))
