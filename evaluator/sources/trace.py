"""Follows kustomizations and deployers' objects from their roots to what they apply."""

import os
from collections.abc import Iterable, Iterator, Mapping

from ..files.paths import ancestors, is_within
from ..knowledge.conventions import matches
from ..kube.manifest import Manifest
from ..kube.site import Site
from ..tree.node import root
from .flux.kustomization import KIND as FLUX_KUSTOMIZATION
from .kustomize.build import FILE_NAMES, Kustomize
from .reader import Reader
from .source import Applied, Applies, Kind, Starts

_MAX_DEPTH = 30


class Tracer:
    def __init__(self, reader: Reader, appliers: Mapping[Kind, Applies], starts: Mapping[str, Starts]) -> None:
        self._reader = reader
        self._kustomize = Kustomize(reader)
        self._appliers = appliers
        self._starts = starts
        self._applying_kinds = {kind for _, kind in appliers}
        self._included: set[str] = set()

    def deployed(self, paths: list[str]) -> list[Manifest]:
        """What the files deploy. A file that another includes is seen only as that one leaves it."""
        kustomizations = set(filter(_is_kustomization, paths))
        ordered = sorted(paths, key=lambda path: (path.count(os.sep), path not in kustomizations))
        # Building first shows which kustomizations are only bases, and spares following what those would apply.
        for path in ordered:
            if path in kustomizations and path not in self._included:
                start = len(self._reader.claimed)
                self._own_objects(path)
                self._note_included(start, path)
        traces = {}
        for path in ordered:
            if path not in self._included:
                start = len(self._reader.claimed)
                traces[path] = self._from(path)
                self._note_included(start, path)
        return [manifest for path, trace in traces.items() if path not in self._included for manifest in trace]

    def followed(self, manifests: list[Manifest], site: Site) -> list[Manifest]:
        """Objects that are in no file, with what they apply."""
        return list(self._expand(manifests, site, None, (), set()))

    def _note_included(self, start: int, root_path: str) -> None:
        self._included |= set(self._reader.claimed[start:]) - {root_path}

    def _own_objects(self, path: str) -> tuple[list[Manifest], str]:
        """The objects that a file holds or builds, and the name of the tool that builds them."""
        manifests, documents = self._reader.objects_in(path), self._reader.workspace.file(path).documents
        if _is_kustomization(path) and documents and not manifests:
            return self._kustomize.build(path, root(documents[0])), "kustomize"
        if not manifests and (starts := self._starts.get(os.path.basename(path))):
            return starts(path, self._reader), ""
        return ([] if manifests and matches("assertionFile", os.path.basename(path)) else manifests), ""

    def _from(self, path: str) -> Iterable[Manifest]:
        manifests, deployer = self._own_objects(path)
        is_flux = any(
            manifest.is_a(*FLUX_KUSTOMIZATION) for manifest in manifests if manifest.kind == FLUX_KUSTOMIZATION[1]
        )
        site = Site(path, path, self._flux_cluster(path) if is_flux else "", deployer=deployer)
        trace = self._expand(manifests, site, None, (), set())
        # Following claims files. With nothing to follow the trace can wait, since a later file may include this one.
        return list(trace) if any(each.kind in self._applying_kinds for each in manifests) else trace

    def _expand(
        self,
        manifests: list[Manifest],
        site: Site,
        applier: Manifest | None,
        active: tuple[str, ...],
        followed: set[object],
    ) -> Iterator[Manifest]:
        for each in manifests:
            manifest = each.deployed(site, applier)
            yield manifest
            applies = manifest.kind in self._applying_kinds and self._appliers.get((manifest.group, manifest.kind))
            for applied in applies(manifest, self._kustomize) if applies else ():
                if _enters(applied, manifest, active, followed):
                    inner = (*active, applied.folder)
                    yield from self._expand(applied.manifests(), applied.site, manifest, inner, followed)

    def _flux_cluster(self, path: str) -> str:
        """`flux bootstrap` keeps its own files one folder below the cluster's, and Flux's guides use clusters/NAME."""
        workspace = self._reader.workspace
        top = workspace.bounds.root_of(path)
        folders = [folder for folder in ancestors(os.path.dirname(path)) if is_within(folder, top)]
        bootstrapped = (
            each for each in folders if workspace.is_file(os.path.join(each, "flux-system", "gotk-sync.yaml"))
        )
        named = (each for each in folders if os.path.basename(os.path.dirname(each)) == "clusters")
        return next(bootstrapped, "") or next(named, "")


def _is_kustomization(path: str) -> bool:
    return path.rpartition(os.sep)[2] in FILE_NAMES


def _enters(applied: Applied, applier: Manifest, active: tuple[str, ...], followed: set[object]) -> bool:
    """Flux and Argo CD commonly manage the folder that defines them, so coming round again is no fault."""
    if not applied.folder:
        return True
    key = (applied.folder, applier.place, applier.name, applier.site.destination, applied.site.destination)
    if applied.folder in active or len(active) > _MAX_DEPTH or key in followed:
        return False
    followed.add(key)
    return True
