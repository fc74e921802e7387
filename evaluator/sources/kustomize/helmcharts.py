"""The releases of the charts that kustomize inflates."""

import os
from collections.abc import Iterator

from ...files.paths import joined
from ...kube.index import Index
from ...kube.manifest import CHART_ENTRY, Manifest
from ...kube.release import CrdPolicy, Release, files_of, home_of, switch
from ...tree.node import MISSING, Node, Removed, rewritten, unseen
from ..reader import Reader
from ..source import Source
from . import remotes
from .chartentries import GENERATOR, entry_of_generator


def _releases(manifest: Manifest, index: Index, reader: Reader) -> Iterator[Release]:
    entry, folder = manifest.node.child("chart"), manifest.node.child("folder").text
    layers = _layers(entry, folder, reader)
    include = entry.child("includeCRDs")
    included = switch(include.truthy, include)
    name, is_pulled = entry.child("name").text, entry.child("repo").present
    home = joined(folder, manifest.node.child("chartHome").text or "charts")
    version, download = entry.child("version").text, ""
    if is_pulled:
        # kustomize leaves its download in the chart home, and people commit that.
        for copy in (joined(home, name), joined(home, f"{name}-{version}")):
            for path in reader.workspace.walker.walk(copy).files if name and reader.if_readable(copy) else ():
                reader.claim(path, None)
        download = reader.if_readable(joined(home, f"{name}-{version}/{name}" if version else name))
    yield Release(
        chart=name,
        version=entry.child("version"),
        layers=tuple(layers),
        home=home_of(layers, Node(None, entry.child("valuesInline").place), manifest.place),
        place=entry.child("name").place or manifest.place,
        site=manifest.site,
        files=manifest.files | files_of(layers),
        deployer="kustomize",
        name=entry.child("releaseName").text,
        namespace=entry.child("namespace").text,
        repository=entry.child("repo").text,
        folder="" if is_pulled else reader.if_readable(joined(home, name)),
        download=download if download and reader.workspace.is_chart(download) else "",
        crds=CrdPolicy(included, included),
        steps=manifest.steps,
        adopts_files=manifest.node.child("isGenerator").truthy,
    )


def _layers(entry: Node, folder: str, reader: Reader) -> list[Node]:
    def read(reference: Node) -> list[Node]:
        return reader.layers(reader.resolve(reference, folder), reference) if reference.present else []

    inline, mode = entry.child("valuesInline"), entry.child("valuesMerge").text
    from_file = read(entry.child("valuesFile"))
    if not inline.truthy:
        layers = [*from_file, inline]
    elif mode == "replace":
        layers = [inline]
    elif mode == "merge":
        layers = _merged(
            [inline], from_file or [unseen("valuesMerge: merge lets the chart's values win", inline.place)]
        )
    else:
        layers = _merged(from_file, [inline])
    return layers + [layer for each in entry.child("additionalValuesFiles").elements() for layer in read(each)]


def _merged(lower: list[Node], upper: list[Node]) -> list[Node]:
    """kustomize merges the two before Helm sees them. A null above removes the key, so the chart's default returns."""
    for layer in upper:
        lower = [_without_nulls_of(layer, each) for each in lower]
    return lower + [
        rewritten(each, lambda data: data is None, lambda null: Removed(MISSING, null.place)) for each in upper
    ]


def _without_nulls_of(upper: Node, lower: Node) -> Node:
    if upper.raw is None:
        return Removed(MISSING, lower.place)
    if not upper.is_map or not lower.is_map:
        return lower
    return lower.with_parts({key: _without_nulls_of(upper.child(key), child) for key, child in lower.items()})


def _of_stray_generator(manifest: Manifest, index: Index, reader: Reader) -> Iterator[Release]:
    """No kustomization in view names it, so its paths are taken to start beside it."""
    entry = entry_of_generator(manifest.node, os.path.dirname(manifest.place.path))
    return _releases(entry._replace(site=manifest.site, files=manifest.files), index, reader)


SOURCE = Source(
    completes=remotes.completed, declares={("", CHART_ENTRY): _releases, ("", GENERATOR): _of_stray_generator}
)
