"""The custom resources in view that use something which their cluster's CRDs will lack."""

from collections.abc import Iterator

from ...facts.fact import Fact
from ...knowledge.releases import Crds, Fields
from ...kube.manifest import Manifest
from ...kube.release import Release
from ...kube.site import Located, Neighbours
from ...namedtuples import NamedTuple
from ...sources.collect import Found
from ...syntax.document import Place
from ...tree.node import Node


class _Use(NamedTuple):
    text: str
    place: Place | None


def stranded(release: Release, found: Found, offered: Crds, held: Crds, lacking: Fields) -> Fact:
    """Those that fit the CRDs `offered` and not those `held`, which also lack these fields."""
    uses: list[_Use] = []
    rivals = Neighbours[Located](each for each in found.releases if each.chart == release.chart)
    for name, crd in offered.items():
        served = held[name].served if name in held else ()
        if name not in lacking and set(crd.served) <= set(served):
            continue
        for manifest in found.objects.of_kind(crd.kind):
            version = manifest.api_version.rpartition("/")[2]
            is_of_it = manifest.group == name.partition(".")[2] and version in crd.served and manifest.is_written
            if is_of_it and not found.reach.misses(manifest.files) and _goes_with(manifest, release, rivals):
                uses += _uses(manifest, version, version in served, lacking.get(name, frozenset()))
    return Fact(list(dict.fromkeys(use.text for use in uses)), uses[0].place) if uses else Fact()


def _goes_with(manifest: Manifest, release: Release, rivals: Neighbours[Located]) -> bool:
    return any(each.site == release.site for each in rivals.nearest(manifest.site))


def _uses(manifest: Manifest, version: str, is_served: bool, lacking: frozenset[str]) -> Iterator[_Use]:
    name = f"{manifest.kind} {manifest.written_name}".strip()
    if not is_served:
        yield _Use(f"{name} ({manifest.api_version})", manifest.body.child("apiVersion").place)
        return
    for field in sorted(lacking):
        of_version, *route = field.split(".")
        if of_version == version and route[:1] == ["spec"] and (node := _written(manifest.node, route)):
            yield _Use(f"{'.'.join(route)} of {name}", node.place)


def _written(node: Node, route: list[str]) -> Node | None:
    if not route:
        return node if node.present and node.raw is not None else None
    if node.is_list:
        return next(filter(None, (_written(item, route) for item in node.elements())), None)
    return _written(node.child(route[0]), route[1:]) if node.is_map else None
