"""Values that look like a controller's settings, under keys that its chart never reads."""

import json
from collections.abc import Iterator

from ...charts.identify import Bound
from ...knowledge.conventions import matches
from ...knowledge.expression import values_path
from ...syntax.document import Place, dotted
from ...tree.layers import merge
from ...tree.node import WRITTEN, Node
from ..fact import Fact, Subject


def ignored_settings(bound: Bound, owner: Subject) -> Iterator[Subject]:
    """`owner` is the controller that the findings are grouped under."""
    chart = bound.chart
    # On an assumed version, a key that an older chart does read may be right.
    older = [v for v in (chart.oldest, *chart.history.turning_points) if chart.oldest <= v < bound.versions[-1]]
    versions = [*older, *bound.versions] if bound.is_assumed else bound.versions
    if not chart.at(versions[-1]).ignored:
        return
    tables = [chart.at(version).ignored for version in versions]
    is_newer = bound.versions[-1] > chart.newest
    values = merge(bound.release.layers)
    for path, instead in tables[-1].items():
        right = instead if isinstance(instead, str) else ""
        node = values.get(*values_path(path))
        family = _family(f"{path} {right}", node)
        # Some charts fall back to another key once the right one is deleted.
        if right and values.get(*values_path(right)).raw is None:
            continue
        if family and node.origin == WRITTEN and (node.truthy or node.raw is False) and _is_written(node):
            doubt = "" if all(path in table for table in tables) else bound.doubt
            doubt = "the chart is newer than its profile, and may read it by now" if is_newer else doubt
            facts = {
                "name": Fact(bound.chart.profile.title),
                "chart": Fact(bound.release.chart),
                "setting.family": Fact(family),
                "setting.key": Fact(dotted(values_path(path)), _line(bound, path), WRITTEN, unknown=doubt),
                "setting.right_key": _right_key(bound, right),
            }
            yield owner._replace(kind="setting", facts=facts, identity=f"{owner.identity} {path}")


def _right_key(bound: Bound, path: str) -> Fact:
    route, home = values_path(path) if path else (), bound.release.home
    return Fact(dotted(route), Place(home.document, home.route + route)) if route else Fact()


def _is_written(node: Node) -> bool:
    """A block that holds only empty blocks, as in a copy of an older chart's defaults, sets nothing."""
    return any(_is_written(child) for _, child in node.items()) if node.is_map else node.truthy or node.raw is False


def _line(bound: Bound, path: str) -> Place | None:
    nodes = (layer.get(*values_path(path)) for layer in reversed(bound.release.layers))
    return next((node.place for node in nodes if node.present), None)


def _family(keys: str, node: Node) -> str:
    lower = keys.lower()
    if "probe" in lower:
        return "probes"
    if "resources" in lower:
        return "resources"
    # An ignored list of arguments is our business only if it is about election.
    words = json.dumps(node.plain()).replace("=", '"').split('"')
    is_election = "replica" in lower or "elect" in lower or any(matches("electionSign", word) for word in words)
    return "leader-election" if is_election or any(matches("renew", word) for word in words) else ""
