"""The stage that finds everything that the files in view deploy."""

import os
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..config import Config
from ..files.paths import ancestors
from ..knowledge.catalogue import Catalogue
from ..kube.gap import Gap
from ..kube.index import Index
from ..kube.manifest import CRD, Manifest
from ..kube.release import Release
from ..syntax.document import Place, top_of
from ..syntax.file import is_terraform
from ..syntax.workspace import Workspace
from ..tree.node import Node
from . import ansible, argocd, fleet, flux, helmfile, k3s, olm, packages, terraform
from .accounting import Account, Accountant
from .charttemplates import ChartTemplates
from .crdtexts import CrdTexts
from .kustomize import helmcharts
from .kustomize.build import FILE_NAMES
from .localchart import LocalCharts
from .malformed import unread_objects
from .reach import Reach, is_scanned_whole, reach_of
from .reader import Reader
from .request import Request, Selection
from .scripts import Scripts
from .trace import Tracer
from .values.files import ValuesFiles, could_be_values

SOURCES = (
    flux.SOURCE,
    argocd.SOURCE,
    helmcharts.SOURCE,
    k3s.SOURCE,
    olm.SOURCE,
    packages.SOURCE,
    helmfile.SOURCE,
    ansible.SOURCE,
    fleet.SOURCE,
    terraform.SOURCE,
)
SUFFIXES = (".yaml", ".yml", ".json", *(suffix for source in SOURCES for suffix in source.suffixes))
_STARTS = {name: starts for source in SOURCES for name, starts in source.starts.items()}
_APPLIERS = {kind: applies for source in SOURCES for kind, applies in source.applies.items()}
_DECLARERS = {kind: declares for source in SOURCES for kind, declares in source.declares.items()}


class Found(NamedTuple):
    manifests: list[Manifest]
    objects: Index
    releases: list[Release]
    render_values: tuple[Node, ...]
    """The layers that -f gave for rendered output."""
    account: Account
    used: set[str]
    """The files that the manifests and releases come from."""
    in_crds_folders: set[str]
    """The files of CRDs that lie in a chart's crds/ folder."""
    crd_texts: CrdTexts
    failures: list[Gap]
    """The charts that --render could not render."""
    remarks: list[str]
    reach: Reach
    unread_releases: set[tuple[str, str]]
    """The name and the file of each whose chart is not known."""
    templates: ChartTemplates | None
    """Reads the templates of charts on disk, unless Helm has."""
    scripts: Scripts
    is_whole: Callable[[str], bool]
    """Whether all of the repository that has this file is in view."""


class Deployment(NamedTuple):
    manifests: list[Manifest]
    releases: list[Release]
    failures: tuple[Gap, ...] = ()
    remarks: tuple[Gap, ...] = ()


class Sources:
    """Leads from files or objects to what they deploy."""

    def __init__(self, workspace: Workspace) -> None:
        self.reader = Reader(workspace)
        self.tracer = Tracer(self.reader, _APPLIERS, _STARTS)
        self.charts = LocalCharts(self.reader)

    def completed(self, manifests: list[Manifest]) -> list[Manifest]:
        for source in SOURCES:
            manifests = source.completes(manifests, self.reader) if source.completes else manifests
        return manifests

    def declared(self, manifests: list[Manifest], index: Index) -> list[Release]:
        releases: list[Release] = []
        kinds = {kind for _, kind in _DECLARERS}
        for manifest in manifests:
            if manifest.kind in kinds and (declares := _DECLARERS.get((manifest.group, manifest.kind))):
                releases += (each._replace(declared_by=manifest) for each in declares(manifest, index, self.reader))
        return releases


Render = Callable[[Sources, Deployment, list[str]], Deployment]
"""Puts objects in the place of the releases of charts on disk. The paths are those charts' templates and CRDs."""


def deploys(manifest: Manifest) -> bool:
    kind = (manifest.group, manifest.kind)
    return kind in _APPLIERS or kind in _DECLARERS


def collect(
    workspace: Workspace,
    request: Request,
    selection: Selection,
    catalogue: Catalogue,
    config: Config,
    render: Render | None = None,
) -> Found:
    sources = Sources(workspace)
    reader = sources.reader
    for_helm = dict.fromkeys(path for path in selection.read if render and _is_for_helm(path, workspace))
    paths = [path for path in selection.read if path not in request.values and path not in for_helm]
    evaluated = [source.evaluates(paths, selection, reader, catalogue) for source in SOURCES if source.evaluates]
    consumed = set().union(*(each.consumed for each in evaluated))
    paths = [path for path in paths if path not in consumed and not is_terraform(path)]
    made = [found for each in evaluated for one in each.manifests for found in sources.tracer.followed([one], one.site)]
    manifests = sources.completed(sources.tracer.deployed(paths) + made)
    index = Index(manifests)
    declared = sources.declared(manifests, index) + _read_releases(paths, reader)
    declared += [release for each in evaluated for release in each.releases]
    # This claims the files of each chart that has a deployer.
    parts = [each for release in declared for each in sources.charts.parts(release) if isinstance(each, Release)]

    values_files = ValuesFiles(reader, selection, catalogue, config, request.chart)
    bare = values_files.releases(_unclaimed_values(paths, parts, reader))
    render_values: tuple[Node, ...] = ()
    if render and request.values and (folders := list(filter(workspace.is_chart, request.paths))):
        bare = [release for release in bare if release.folder not in folders]
        bare += [values_files.of_chart(list(request.values), folder) for folder in folders]
    elif request.values and any(manifest.is_workload for manifest in manifests):
        render_values = tuple(layer for path in request.values for layer in reader.layers(path, Node(path)))
    elif request.rendered:
        bare += [values_files.of_render(list(request.values), chart) for chart in request.rendered]
    elif request.values:
        bare += values_files.layered(list(request.values), home=-1)
    if render:
        deployment = render(sources, Deployment(manifests, declared + bare), list(for_helm))
        manifests, index = deployment.manifests, Index(deployment.manifests)
    else:
        sources.charts.templates = ChartTemplates(workspace, catalogue)
        deployment = Deployment(manifests, [part for each in declared + bare for part in sources.charts.expand(each)])
        if sources.charts.objects:
            manifests = [*manifests, *sources.charts.objects]
            index = Index(manifests)
    releases = deployment.releases

    gaps = [*reader.gaps, *packages.packages_in(index), *unread_objects(index, [*_APPLIERS, *_DECLARERS])]
    if request.chart and not bare and not manifests and not values_files.unbound:
        gaps += [Gap("--chart found no values file to bind", top_of(path)) for path in list(selection.reported)[:1]]
    used = set().union(*{each.files for each in manifests}, *(each.files for each in releases))
    account = Accountant(reader, selection, catalogue, config).account(used, values_files.unbound, gaps)
    return Found(
        manifests=manifests,
        objects=index,
        releases=_sharing_homes(releases),
        render_values=render_values,
        account=account,
        used=used,
        in_crds_folders=_in_crds_folders(index, workspace),
        crd_texts=CrdTexts(workspace),
        failures=[each for each in deployment.failures if selection.involves(each.files)],
        remarks=[each.reason for each in deployment.remarks if selection.involves(each.files)],
        reach=reach_of(manifests, index, releases, reader, request, config),
        unread_releases=reader.unread_releases,
        templates=sources.charts.templates,
        scripts=Scripts(workspace),
        is_whole=partial(is_scanned_whole, workspace, request),
    )


def _is_for_helm(path: str, workspace: Workspace) -> bool:
    folders = (os.path.split(folder) for folder in ancestors(os.path.dirname(path)))
    return any(name in ("templates", "crds") and workspace.is_chart(parent) for parent, name in folders)


def _read_releases(paths: list[str], reader: Reader) -> list[Release]:
    releases: list[Release] = []
    readers = [source.reads for source in SOURCES if source.reads]
    for path in paths:
        if not reader.objects_in(path) and not reader.workspace.chart_of_template(path):
            releases += [release for reads in readers for release in reads(reader.workspace.file(path), reader)]
    return releases


def _in_crds_folders(index: Index, workspace: Workspace) -> set[str]:
    folders = {each.place.path: os.path.split(os.path.dirname(each.place.path)) for each in index.of_kind(CRD[1])}
    return {path for path, (parent, name) in folders.items() if name == "crds" and workspace.is_chart(parent)}


def _unclaimed_values(paths: list[str], releases: list[Release], reader: Reader) -> list[str]:
    taken = {*reader.claimed, *reader.understood, *(release.place.path for release in releases)}
    return [
        path
        for path in paths
        if path not in taken and os.path.basename(path) not in FILE_NAMES
        if could_be_values(reader.workspace.file(path))
    ]


def _sharing_homes(releases: list[Release]) -> list[Release]:
    """What several releases all lack belongs in the layer that they share: one finding, and one edit."""
    users: dict[tuple[str, Place], set[Place]] = defaultdict(set)
    for release in releases:
        for layer in release.layers:
            if layer.place and (layer.is_map or layer.raw is not None) and not layer.unknown:
                users[release.chart, layer.place].add(release.home)

    def rehomed(release: Release) -> Release:
        for layer in reversed(release.layers):
            if layer.is_map and layer.place and len(users[release.chart, layer.place]) > 1:
                return release._replace(home=layer.place)
        return release

    return [rehomed(release) for release in releases]
