"""Flux Kustomizations. The rules are those of kustomize/kustomize_generator.go in fluxcd/pkg."""

from collections.abc import Iterator

from ...files.ignoring import IgnoreFiles
from ...kube.index import Index
from ...kube.manifest import Manifest, remote
from ...tree.node import Node
from ..kustomize.build import Folder, Kustomize, existing_components
from ..kustomize.remotes import in_another_repository
from ..reader import Reader
from ..source import Applied
from .postbuild import substituted, with_own_variables
from .references import FLUX, referenced, revision_of

KIND = ("kustomize.toolkit.fluxcd.io", "Kustomization")
BOOTSTRAP_SOURCE = "flux-system"
_PASSED_ON = ("patches", "patchesStrategicMerge", "patchesJson6902", "images", "namePrefix", "nameSuffix")


def local_folder(kustomization: Manifest, reader: Reader) -> str | None:
    """The folder that it applies, if its source is this repository."""
    spec, origin = kustomization.node.child("spec"), kustomization.place.path
    path = with_own_variables(spec.child("path"), kustomization.applier)
    is_bootstrap = spec.get("sourceRef", "name").text == BOOTSTRAP_SOURCE
    # Every repository has a root, so that path says nothing about which repository is meant.
    if path.unknown or (not path.text.strip("./") and not is_bootstrap):
        return None
    folder = reader.from_root(path.text, origin)
    if folder and reader.is_folder(folder):
        return folder
    if reader.leads_out(path.text, origin) or (is_bootstrap and reader.has_folder_of(path.text, origin)):
        reader.resolve(path, reader.workspace.bounds.root_of(origin))
    return None


def applied(kustomization: Manifest, kustomize: Kustomize) -> Iterator[Applied]:
    reader, spec = kustomize.reader, kustomization.node.child("spec")
    if not (path := local_folder(kustomization, reader)):
        return
    additions = _additions(spec) | {"components": existing_components(spec, path, reader)}
    top = reader.workspace.bounds.root_of(kustomization.place.path)
    ignored = IgnoreFiles(reader.workspace.tree, top, ".sourceignore")
    folder = Folder(
        path=path,
        reference=spec.child("path"),
        additions={key: value for key, value in additions.items() if value.truthy},
        leaves_out=lambda file: ".sourceignore" if ignored.hides(file) else "",
    )
    destination = spec.get("kubeConfig", "secretRef", "name").text or kustomization.site.destination
    site = kustomization.site._replace(unit=path, destination=destination, deployer=FLUX)
    yield Applied(site, lambda: kustomize.folder(folder), path)


def _additions(spec: Node) -> dict[str, Node]:
    passed_on = {key: spec.child(key) for key in spec.names() if key in _PASSED_ON}
    return passed_on | {"namespace": spec.child("targetNamespace")}


def completed(manifests: list[Manifest], reader: Reader) -> list[Manifest]:
    """With their variables filled in, and with what Kustomizations take from other repositories."""
    index = Index(manifests)
    kustomizations = [each for each in index.of_kind(KIND[1]) if each.group == KIND[0]]
    if any(each.node.get("spec", "postBuild").present for each in kustomizations):
        manifests = substituted(manifests, index)
    for kustomization in kustomizations:
        if not local_folder(kustomization, reader):
            manifests = manifests + _fetched(kustomization, index, reader)
    return manifests


def _fetched(kustomization: Manifest, index: Index, reader: Reader) -> list[Manifest]:
    spec = kustomization.node.child("spec")
    path, source = spec.child("path"), referenced(spec.child("sourceRef"), kustomization, index)
    origin = source.node.child("spec") if source else Node()
    # A GitRepository that leaves out all but one folder says which in `ignore`.
    words = (origin.child("url").text, origin.child("ignore").text, path.text, kustomization.name)
    revision, text = (revision_of(source), " ".join(words)) if source else (Node(), "")
    if path.unknown:
        reader.gap(f"its path is not known: {path.unknown}", path)
        base = [remote(text, revision, kustomization.place)]
    else:
        reason = "its path is not in this repository"
        base = in_another_repository(words[0], path, revision, text, reason, kustomization.name)
    fetched = Kustomize(reader).elsewhere(base, _additions(spec) | {"components": spec.child("components")})
    files = kustomization.files | (source.files if source else frozenset())
    return [each.via(files)._replace(site=kustomization.site) for each in fetched]
