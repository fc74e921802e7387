"""Everything that the files in view deploy."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..config import Config
from ..knowledge.profile import Catalogue
from ..kube.manifest import CHART_ENTRY, WORKLOADS, Manifest
from ..kube.nearness import Index
from ..kube.release import Release
from ..syntax.document import Place
from ..syntax.workspace import Workspace
from ..tree.node import Node
from . import ansible, argocd, flux, helmfile, k3s, localchart
from .kustomize import build as kustomize
from .reader import Reader
from .trace import Tracer
from .valuesfiles import ValuesFiles, could_be_values

_KINDS = (*WORKLOADS, "CustomResourceDefinition", "HelmRelease", "Application", "ApplicationSet")


class Hints(NamedTuple):
    """What the command line says about its inputs."""

    chart: str = ""
    values: tuple[str, ...] = ()
    installed: tuple[str, ...] = ()
    edits_values: bool = False
    """A render goes stale with the first edit, so `fix` takes only the chart's name and version from it."""


class View(NamedTuple):
    manifests: list[Manifest]
    releases: list[Release]
    objects: Index
    reader: Reader
    render_values: tuple[Node, ...]
    """The layers that -f gave for rendered output."""
    unbound: list[str]
    """Values files whose chart could not be told."""


def survey(workspace: Workspace, paths: list[str], catalogue: Catalogue, config: Config, hints: Hints) -> View:
    reader = Reader(workspace)
    paths = [path for path in paths if path not in hints.values]
    tracer = Tracer(reader)
    manifests = tracer.deployed(paths)
    index = Index(manifests)
    _note_misspelt_kinds(index, reader)
    for kustomization in tracer.elsewhere:
        reader.gap("its path is not in this repository", kustomization.node.get("spec", "path"))
        manifests += filter(None, [flux.fetched(kustomization, index)])
    releases = [release for manifest in manifests for release in _declared(manifest, index, reader)]
    for path in paths:
        file = workspace.file(path)
        releases += [*helmfile.releases(file, reader), *ansible.releases(file, reader)]
    releases = [each for release in releases for each in localchart.expand(release, reader)]

    taken = reader.visited | {release.place.path for release in releases}
    loose = [
        path
        for path in paths
        if path not in taken
        and os.path.basename(path) not in kustomize.FILE_NAMES
        and could_be_values(workspace.file(path))
    ]
    values_files = ValuesFiles(reader, catalogue, config, hints.chart)
    bare = list(values_files.releases(loose))
    render_values: tuple[Node, ...] = ()
    if hints.values and any(manifest.is_workload for manifest in manifests):
        render_values = tuple(layer for path in hints.values for layer in reader.layers(path, Node(path)))
    elif hints.values:
        bare += values_files.layered(list(hints.values), home=-1)
    releases += [each for release in bare for each in localchart.expand(release, reader)]
    return View(manifests, _sharing_homes(releases), index, reader, render_values, values_files.unbound)


def _note_misspelt_kinds(index: Index, reader: Reader) -> None:
    """The API server knows no `deployment`, and neither do we; that must not look like a pass."""
    for kind in index.kinds():
        plain = unicodedata.normalize("NFKC", kind).strip(" .").lower()
        for right in (each for each in _KINDS if each != kind and each.lower() == plain):
            for manifest in index.of_kind(kind):
                reader.gap(f"there is no kind {kind}; did you mean {right}?", manifest.node.child("kind"))


def _declared(manifest: Manifest, index: Index, reader: Reader) -> Iterator[Release]:
    if manifest.is_a(*flux.HELM_RELEASE):
        # Without a chart it is a patch whose kustomization is out of view.
        if any(manifest.node.get("spec", key).present for key in ("chart", "chartRef")):
            release = flux.release(manifest, index, reader)
            yield from [release] if release.chart else []
    elif manifest.is_a(*argocd.APPLICATION):
        yield from argocd.releases(manifest, reader)
    elif manifest.is_a(*k3s.HELM_CHART):
        yield k3s.release(manifest, index)
    elif manifest.kind == CHART_ENTRY:
        yield kustomize.release(manifest, reader)


def _sharing_homes(releases: list[Release]) -> list[Release]:
    """What several releases all lack belongs in the layer that they share: one finding, and one edit."""
    users: dict[tuple[str, Place], set[Place]] = defaultdict(set)
    for release in releases:
        for layer in release.layers:
            if layer.place and (layer.is_map or layer.raw is not None) and not layer.unknown:
                users[release.chart, layer.place].add(release.home)

    def home(release: Release) -> Place:
        places = (layer.place for layer in reversed(release.layers) if layer.is_map and layer.place)
        return next((place for place in places if len(users[release.chart, place]) > 1), release.home)

    return [release._replace(home=home(release)) for release in releases]
