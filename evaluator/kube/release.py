"""A Helm release, whichever tool deploys it."""

from typing import NamedTuple

from ..syntax.document import Place
from ..tree.node import CHART, Node
from .manifest import Scope, Step

HELM = "Helm"
_NOTHING = Node()


class CrdPolicy(NamedTuple):
    """What a deployer does with a chart's crds/ folder. The defaults are plain Helm's."""

    installs: Node = Node(True, None, CHART)
    upgrades: Node = Node(False, None, CHART)
    setting: Node = _NOTHING
    """The deployer's own key for upgrading them."""


class Release(NamedTuple):
    chart: str
    version: Node
    layers: tuple[Node, ...]
    """From lowest to highest, without the chart's defaults."""
    home: Place
    """Where a value that no layer sets would be written."""
    place: Place
    scope: Scope
    files: frozenset[str]
    deployer: str = HELM
    name: str = ""
    repository: str = ""
    folder: str = ""
    """The chart's folder, if it is on disk."""
    templates: str = ""
    """The text of its templates, if they are on disk. It is searched, never rendered."""
    crds: CrdPolicy = CrdPolicy()
    steps: tuple[Step, ...] = ()
    """Post-renderers."""
    annotations: Node = _NOTHING


def home_of(layers: list[Node], inline: Node, fallback: Place) -> Place:
    """The highest layer that can be edited; if there is none, the inline values that would be added."""
    editable = [layer.place for layer in (*layers, inline) if layer.is_map and layer.place and not layer.unknown]
    return editable[-1] if editable else inline.place or fallback


def files_of(layers: list[Node]) -> frozenset[str]:
    return frozenset(layer.place.path for layer in layers if layer.place)


def switch(value: bool, source: Node) -> Node:
    """A yes or no that follows from `source`, with its place."""
    return Node(value, source.place, source.origin if source.present else CHART, source.unknown)


def split_reference(reference: str) -> tuple[str, str, str]:
    """`oci://host/path/name:1.2.3`, `repo/name` or `.../name-1.2.3.tgz` as repository, name and version."""
    repository, _, name = reference.strip().rstrip("/").partition("@")[0].rpartition("/")
    if name.endswith(".tgz"):
        stem = name.removesuffix(".tgz")
        starts = [i for i, c in enumerate(stem) if c == "-" and stem[i + 1 :].removeprefix("v")[:1].isdigit()]
        return (repository, stem[: starts[0]], stem[starts[0] + 1 :]) if starts else (repository, stem, "")
    name, _, version = name.partition(":")
    return repository, name, version
