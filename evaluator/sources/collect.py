"""The stage that finds everything that the files in view deploy."""

import os
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from ..config import Config
from ..files.paths import ancestors
from ..knowledge.catalogue import Catalogue
from ..kube.gap import Gap
from ..kube.index import Index
from ..kube.manifest import CRD, Manifest
from ..kube.release import Release, without_null_layers
from ..namedtuples import NamedTuple
from ..syntax.document import Place, top_of
from ..syntax.file import is_terraform
from ..syntax.workspace import Workspace
from ..tree.node import Node
from .accounting import Account, Accountant
from .charttemplates import ChartTemplates
from .crdtexts import CrdTexts
from .forms import DEPLOYING_KINDS, SOURCES, Sources
from .kustomize.build import FILE_NAMES
from .malformed import unread_objects
from .packages import packages_in
from .reach import Reach, is_scanned_whole, reach_of
from .reader import Reader
from .request import Request, Selection
from .scripts import Scripts
from .values.files import HIGHEST, ValuesFiles, could_be_values

SUFFIXES = (".yaml", ".yml", ".json", *(suffix for source in SOURCES for suffix in source.suffixes))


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


class Deployed(NamedTuple):
    """The objects and releases once the charts on disk have been opened."""

    manifests: list[Manifest]
    releases: list[Release]
    failures: tuple[Gap, ...] = ()
    remarks: tuple[Gap, ...] = ()


class _Written(NamedTuple):
    """What the files say, before any chart on disk is opened."""

    manifests: list[Manifest]
    objects: Index
    releases: list[Release]
    paths: list[str]
    """The files that were read as YAML, which leaves out those of other languages."""


class _Values(NamedTuple):
    """What becomes of the values files that no deployer names."""

    releases: list[Release]
    of_a_render: tuple[Node, ...] = ()


Render = Callable[[Sources, Deployed, list[str]], Deployed]
"""Puts objects in the place of the releases of charts on disk. The paths are those charts' templates and CRDs."""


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
    written = _written(paths, sources, selection, catalogue)

    values_files = ValuesFiles(reader, selection, catalogue, config, request.chart)
    bare = values_files.releases(_unclaimed_values(written, sources))
    values = _with_given_values(bare, request, written, values_files, reader, renders=render is not None)

    deployed = Deployed(written.manifests, written.releases + values.releases)
    deployed = render(sources, deployed, list(for_helm)) if render else _without_helm(sources, deployed, catalogue)
    manifests, releases = deployed.manifests, deployed.releases
    index = written.objects if manifests is written.manifests else Index(manifests)

    gaps = [*reader.gaps, *packages_in(index), *unread_objects(index, DEPLOYING_KINDS)]
    if request.chart and not values.releases and not manifests and not values_files.unbound:
        gaps += [Gap("--chart found no values file to bind", top_of(path)) for path in list(selection.reported)[:1]]
    used = set().union(*{each.files for each in manifests}, *(each.files for each in releases))
    account = Accountant(reader, selection, catalogue, config).account(used, values_files.unbound, gaps)
    return Found(
        manifests=manifests,
        objects=index,
        releases=_sharing_homes(releases),
        render_values=values.of_a_render,
        account=account,
        used=used,
        in_crds_folders=_in_crds_folders(index, workspace),
        crd_texts=CrdTexts(workspace),
        failures=[each for each in deployed.failures if selection.involves(each.files)],
        remarks=[each.reason for each in deployed.remarks if selection.involves(each.files)],
        reach=reach_of(manifests, index, releases, reader, request, config),
        unread_releases=reader.unread_releases,
        templates=sources.charts.templates,
        scripts=Scripts(workspace),
        is_whole=partial(is_scanned_whole, workspace, request),
    )


def _written(paths: list[str], sources: Sources, selection: Selection, catalogue: Catalogue) -> _Written:
    evaluated = [each.evaluates(paths, selection, sources.reader, catalogue) for each in SOURCES if each.evaluates]
    consumed = set().union(*(each.consumed for each in evaluated))
    paths = [path for path in paths if path not in consumed and not is_terraform(path)]
    made = [found for each in evaluated for one in each.manifests for found in sources.tracer.followed([one], one.site)]
    manifests = sources.completed(sources.tracer.deployed(paths) + made)
    index = Index(manifests)
    releases = sources.declared(manifests, index) + sources.releases_in(paths)
    releases += [release for each in evaluated for release in each.releases]
    return _Written(manifests, index, list(map(without_null_layers, releases)), paths)


def _with_given_values(
    bare: list[Release], request: Request, written: _Written, files: ValuesFiles, reader: Reader, renders: bool
) -> _Values:
    """Adds the files of -f. They are for a chart to render, for output that is already rendered, or stand alone."""
    given = list(request.values)
    if renders and given and (folders := list(filter(reader.workspace.is_chart, request.paths))):
        others = [release for release in bare if release.folder not in folders]
        return _Values(others + [files.of_chart(given, folder) for folder in folders])
    if given and any(manifest.is_workload for manifest in written.manifests):
        return _Values(bare, tuple(layer for path in given for layer in reader.layers(path, Node(path))))
    if request.rendered:
        return _Values(bare + [files.of_render(given, chart) for chart in request.rendered])
    return _Values([*bare, *files.layered(given, home=HIGHEST)] if given else bare)


def _without_helm(sources: Sources, given: Deployed, catalogue: Catalogue) -> Deployed:
    """Opens each chart on disk as far as its text shows: its dependencies, and the objects in plain templates."""
    charts = sources.charts
    charts.templates = ChartTemplates(sources.reader.workspace, catalogue)
    releases = [part for release in given.releases for part in charts.expand(release)]
    return Deployed([*given.manifests, *charts.objects] if charts.objects else given.manifests, releases)


def _is_for_helm(path: str, workspace: Workspace) -> bool:
    folders = (os.path.split(folder) for folder in ancestors(os.path.dirname(path)))
    return any(name in ("templates", "crds") and workspace.is_chart(parent) for parent, name in folders)


def _in_crds_folders(index: Index, workspace: Workspace) -> set[str]:
    folders = {each.place.path: os.path.split(os.path.dirname(each.place.path)) for each in index.of_kind(CRD[1])}
    return {path for path, (parent, name) in folders.items() if name == "crds" and workspace.is_chart(parent)}


def _unclaimed_values(written: _Written, sources: Sources) -> list[str]:
    reader = sources.reader
    # Going through its parts claims the files of each chart that has a deployer.
    parts = [part for each in written.releases for part in sources.charts.parts(each) if isinstance(part, Release)]
    taken = {*reader.claimed, *reader.understood, *(part.place.path for part in parts)}
    return [
        path
        for path in written.paths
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
