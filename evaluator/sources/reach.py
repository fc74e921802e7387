"""Tells what no cluster deploys. A wrong yes would hide a warning, so every doubt is a no."""

from collections.abc import Iterator

from ..config import Config
from ..files.paths import ancestors, relative_to
from ..knowledge.conventions import matches, pattern
from ..kube.gap import PACKAGE, SUBSCRIPTION, WORKLOAD
from ..kube.index import Index
from ..kube.manifest import Manifest
from ..kube.release import Release
from ..namedtuples import NamedTuple
from ..syntax.file import EMPTY, FOREIGN
from ..syntax.workspace import Workspace
from .argocd.application import KIND as APPLICATION
from .flux.instance import synced_folder
from .flux.kustomization import KIND as KUSTOMIZATION
from .flux.references import FLUX
from .olm import OLM
from .reader import Reader
from .request import Request

_APPLIED_BY_ANOTHER = ("", "kustomize", FLUX, OLM)
"""The deployers of objects that do nothing until something brings them into a cluster."""
_LEADING_NOWHERE = (SUBSCRIPTION, PACKAGE, WORKLOAD)
"""The kinds of unchecked things that cannot refer to other files of the repository."""


class Reach(NamedTuple):
    """The anchors of the sites in view."""

    deployed: frozenset[str] = frozenset()
    undeployed: frozenset[str] = frozenset()

    def misses(self, files: frozenset[str]) -> bool:
        """Whether what these files make up is only ever part of something undeployed."""
        return not self.undeployed.isdisjoint(files) and self.deployed.isdisjoint(files)


def reach_of(
    manifests: list[Manifest], index: Index, releases: list[Release], reader: Reader, request: Request, config: Config
) -> Reach:
    cluster_folders = {each.site.tree for each in index.of_kind(KUSTOMIZATION[1]) if each.site.tree}
    cluster_folders |= {folder for release in releases if (folder := synced_folder(release, reader))}
    applications = [each for each in index.of_kind(APPLICATION[1]) if each.group == APPLICATION[0]]
    # One Application says nothing about the rest of a repository. One that another makes shows a cluster's root.
    if not cluster_folders and not any(each.applier for each in applications):
        return Reach()
    sites = {each.site for each in manifests if not each.release}
    roots = {each.site.anchor for each in applications}
    if not cluster_folders:
        roots |= {each.site.anchor for kind in (KUSTOMIZATION[1], "HelmRelease") for each in index.of_kind(kind)}
    roots |= {site.anchor for site in sites if site.tree or site.deployer not in _APPLIED_BY_ANOTHER}
    others = {site.anchor for site in sites} - roots
    roots |= {anchor for anchor in others if not cluster_folders.isdisjoint(ancestors(anchor))}
    loose = _unreached(others - roots, reader, request, config)
    if not loose:
        return Reach()
    followed = led_to(roots, reader)
    if any(path in followed for path in _dead_ends(releases, reader)):
        loose = {anchor for anchor in loose if is_retired(anchor, reader)}
    if not loose:
        return Reach()
    anchors = {site.anchor for site in sites} | {release.site.anchor for release in releases}
    return Reach(frozenset(anchors - loose), frozenset(loose))


def is_scanned_whole(workspace: Workspace, request: Request, path: str) -> bool:
    """Whether the scan reads all of the repository that has this file."""
    top = workspace.tree.resolve(workspace.bounds.root_of(path))
    return any(workspace.tree.resolve(each) == top for each in (*request.paths, request.context) if each)


def _unreached(anchors: set[str], reader: Reader, request: Request, config: Config) -> set[str]:
    loose = set()
    for anchor in anchors:
        top = reader.workspace.bounds.root_of(anchor)
        # The cluster that deploys it may be in a part of the repository that was not scanned.
        if not is_scanned_whole(reader.workspace, request, anchor) or not reader.workspace.is_file(anchor):
            continue
        if config.clusters_of(frozenset([anchor]), anchor) or anchor in request.installed:
            continue
        if not any(matches("appliedByHand", name) for name in relative_to(anchor, top).split("/")):
            loose.add(anchor)
    return loose


def is_retired(anchor: str, reader: Reader) -> bool:
    """Whether its folder says so, which outweighs a reference that could not be followed."""
    return bool(pattern("retiredPath").search(relative_to(anchor, reader.workspace.bounds.root_of(anchor))))


def led_to(roots: set[str], reader: Reader) -> set[str]:
    found, pending = set(roots), list(roots)
    while pending:
        new = reader.references.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found


def _dead_ends(releases: list[Release], reader: Reader) -> Iterator[str]:
    """The files that may refer to more than was followed."""
    for gap in reader.gaps:
        if not gap.thing or gap.thing.kind not in _LEADING_NOWHERE:
            yield gap.place.path
    for release in releases:
        if release.on_disk and release.on_disk.deploys_others:
            yield release.site.anchor
    for path in reader.required | reader.in_applied_folders:
        file = reader.workspace.files.get(path)
        if file and (file.errors or file.templated or file.skipped not in ("", EMPTY, FOREIGN)):
            yield path
