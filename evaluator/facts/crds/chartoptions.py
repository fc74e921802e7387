"""What a release's values do to single CRDs of a chart. No table has those keys, so they are told by their names."""

from collections.abc import Iterator
from functools import lru_cache

from ...kube.lastapplied import SYNC_OPTIONS
from ...kube.release import Release
from ...tree.node import Node, unseen
from .crd import Crd

_Keys = tuple[str, ...]
_DEPTH = 5
_FOR_ALL_OBJECTS = ("annotations", "commonannotations", "additionalannotations", "extraannotations", "global")


def sync_options(crd: Crd) -> Node:
    """The annotation, as the chart or the values set it. No value reaches a crds/ folder."""
    default = Node(crd.sync_options) if crd.sync_options else Node()
    if not crd.bound or not crd.bound.layout.crds or crd.bound.layout.crds.in_folder:
        return default
    values = crd.bound.release.values()
    hidden = values.unknown or values.rest
    for keys, node in _settings(crd.bound.release):
        is_for_crds = any("crd" in key for key in keys)
        if keys[-1] == SYNC_OPTIONS and is_for_crds:
            return node
        if keys[-1] == SYNC_OPTIONS and keys[0] in _FOR_ALL_OBJECTS:
            hidden = hidden or f"it is not known whether {keys[0]} reaches the CRDs"
        elif is_for_crds and not node.text:
            hidden = hidden or node.unknown
    return unseen(hidden) if hidden and not default.present else default


def is_left_out(crd: Crd) -> bool:
    """Whether a value that is named after it is false, as `crds.createSecretStore` or `crds.policies.enabled`."""
    if not crd.bound:
        return False
    kind, plural = crd.kind.lower(), crd.name.partition(".")[0]
    names = {kind, plural, f"create{kind}"}
    off = (keys for keys, node in _settings(crd.bound.release) if node.raw is False)
    # A chart of nothing but CRDs has such keys at the top.
    about_crds = (keys for keys in off if "crd" in keys[0] or "crd" in crd.bound.release.chart)
    return any(names.intersection(keys) for keys in about_crds)


@lru_cache(maxsize=16)
def _settings(release: Release) -> list[tuple[_Keys, Node]]:
    """Each CRD of the release asks."""
    return list(_leaves(release.values()))


def _leaves(node: Node, keys: _Keys = ()) -> Iterator[tuple[_Keys, Node]]:
    """With the keys that lead to each, in lower case."""
    for key, child in node.items():
        if not child.is_map:
            yield (*keys, key.lower()), child
        elif len(keys) < _DEPTH:
            yield from _leaves(child, (*keys, key.lower()))
