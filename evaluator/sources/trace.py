"""Follows kustomizations, Flux Kustomizations and Argo CD Applications from their roots to what they apply."""

import os
from collections.abc import Iterator

from ..files.walk import ancestors, is_within
from ..kube.manifest import Manifest, Scope, manifests_in
from ..tree.node import Node, root
from . import applicationset, argocd, flux, olm
from .kustomize.build import FILE_NAMES, Kustomize
from .reader import Reader

_MAX_DEPTH = 30


class Tracer:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._kustomize = Kustomize(reader)
        self._followed: set[tuple[object, ...]] = set()
        self.elsewhere: list[Manifest] = []
        """Flux Kustomizations whose source is not this repository."""

    def deployed(self, paths: list[str]) -> list[Manifest]:
        """What the files deploy. A file that another includes is seen only as that one leaves it."""
        reader = self._reader
        traces: dict[str, list[Manifest]] = {}
        included: set[str] = set()
        for path in sorted(paths, key=lambda path: (path.count(os.sep), os.path.basename(path) not in FILE_NAMES)):
            if path not in included:
                reader.visited, self._followed = set(), set()
                traces[path] = list(self._from(path))
                included |= reader.visited - {path}
        reader.visited = included
        deployed = [manifest for path, trace in traces.items() if path not in included for manifest in trace]
        kept = {id(manifest) for manifest in deployed}
        self.elsewhere = [manifest for manifest in self.elsewhere if id(manifest) in kept]
        return deployed

    def _from(self, path: str) -> Iterator[Manifest]:
        documents = self._reader.workspace.file(path).documents
        if os.path.basename(path) in FILE_NAMES and documents and not manifests_in(documents):
            manifests, deployer = self._kustomize.build(path, root(documents[0])), "kustomize"
        else:
            manifests, deployer = manifests_in(documents), ""
        is_flux = any(manifest.is_a(*flux.KUSTOMIZATION) for manifest in manifests)
        scope = Scope(
            path, path, _tree(path, self._reader.workspace.root_of(path)) if is_flux else "", deployer=deployer
        )
        return self._expand(manifests, scope, frozenset(), ())

    def _expand(
        self, manifests: list[Manifest], scope: Scope, via: frozenset[str], active: tuple[str, ...]
    ) -> Iterator[Manifest]:
        for each in manifests:
            manifest = each if each.scope == scope and not via else each._replace(scope=scope, files=each.files | via)
            yield manifest
            if manifest.is_a(*applicationset.APPLICATION_SET):
                applications = applicationset.applications(manifest)
                # The generated Applications are not written anywhere, so no CRD is checked against them.
                yield from self._expand([a._replace(modelled=True) for a in applications], scope, via, active)
            elif manifest.is_a(*olm.CLUSTER_SERVICE_VERSION):
                yield from olm.deployments(manifest)
            elif manifest.is_a(*flux.KUSTOMIZATION):
                yield from self._flux(manifest, active)
            elif manifest.is_a(*argocd.APPLICATION):
                yield from self._argocd(manifest, active)

    def _enters(self, folder: str, manifest: Manifest, active: tuple[str, ...]) -> bool:
        """Flux and Argo CD commonly manage the folder that defines them, so coming round again is no fault."""
        key = (folder, manifest.place, manifest.name, manifest.scope.destination)
        if folder in active or len(active) > _MAX_DEPTH or key in self._followed:
            return False
        self._followed.add(key)
        return True

    def _flux(self, manifest: Manifest, active: tuple[str, ...]) -> Iterator[Manifest]:
        folder = flux.local_folder(manifest, self._reader)
        if not folder:
            self.elsewhere.append(manifest)
        elif self._enters(folder, manifest, active):
            target: Node = manifest.node.get("spec", "kubeConfig", "secretRef", "name")
            destination = target.text or manifest.scope.destination
            scope = manifest.scope._replace(unit=folder, destination=destination, deployer=flux.FLUX)
            applied = flux.applied(manifest, folder, self._kustomize)
            yield from self._expand(applied, scope, manifest.files, (*active, folder))

    def _argocd(self, manifest: Manifest, active: tuple[str, ...]) -> Iterator[Manifest]:
        for source, folder in argocd.folders(manifest, self._reader):
            if not folder or self._enters(folder, manifest, active):
                unit, destination = folder or manifest.scope.unit, argocd.destination(manifest)
                scope = manifest.scope._replace(unit=unit, destination=destination, deployer=argocd.ARGO_CD)
                applied = argocd.applied(source, folder, self._kustomize, self._reader)
                yield from self._expand(applied, scope, manifest.files, (*active, folder or ""))


def _tree(path: str, top: str) -> str:
    """`flux bootstrap` keeps its own files one folder below the cluster's, and Flux's guides use clusters/NAME."""
    folders = [folder for folder in ancestors(os.path.dirname(path)) if is_within(folder, top)]
    bootstrapped = (
        folder for folder in folders if os.path.isfile(os.path.join(folder, "flux-system", "gotk-sync.yaml"))
    )
    named = (folder for folder in folders if os.path.basename(os.path.dirname(folder)) == "clusters")
    return next(bootstrapped, "") or next(named, "")
