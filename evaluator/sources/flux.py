"""Flux Kustomizations and HelmReleases."""

import os
from typing import NamedTuple

from ..kube.manifest import Manifest, remote
from ..kube.nearness import Index
from ..kube.release import CrdPolicy, Release, files_of, home_of, split_reference, switch
from ..tree.node import Node, embedded, unseen
from ..tree.setvalues import set_layers, typed
from .kustomize import transforms
from .kustomize.build import Kustomize, inline_steps
from .reader import Reader

FLUX = "Flux"
KUSTOMIZATION = ("kustomize.toolkit.fluxcd.io", "Kustomization")
HELM_RELEASE = ("helm.toolkit.fluxcd.io", "HelmRelease")
_BOOTSTRAP_SOURCE = "flux-system"


def local_folder(kustomization: Manifest, reader: Reader) -> str | None:
    """The folder that it applies, if its source is this repository."""
    spec = kustomization.node.child("spec")
    path, is_bootstrap = spec.child("path"), spec.get("sourceRef", "name").text == _BOOTSTRAP_SOURCE
    # Every repository has a root, so that path says nothing about which repository is meant.
    if path.unknown or (not path.text.strip("./") and not is_bootstrap):
        return None
    folder = reader.from_root(path.text, kustomization.place.path)
    if folder and os.path.isdir(folder):
        return folder
    origin = kustomization.place.path
    if reader.leads_out(path.text, origin) or (is_bootstrap and reader.has_folder_of(path.text, origin)):
        reader.resolve(path, reader.workspace.root_of(origin))
    return None


def applied(kustomization: Manifest, folder: str, kustomize: Kustomize) -> list[Manifest]:
    spec = kustomization.node.child("spec")
    manifests = kustomize.folder(folder, spec.child("path"))
    for component in spec.child("components").elements():
        manifests = kustomize.component(component, folder, manifests)
    steps = inline_steps(spec)
    if spec.child("targetNamespace").text:
        steps.append(transforms.metadata(("namespace",), spec.child("targetNamespace")))
    return transforms.apply(steps, manifests)


def fetched(kustomization: Manifest, index: Index) -> Manifest | None:
    """A Kustomization whose source is another repository."""
    spec = kustomization.node.child("spec")
    source = _source(spec.child("sourceRef"), kustomization, index)
    if not source:
        return None
    # A GitRepository that leaves out all but one folder says which in `ignore`.
    url = " ".join(node.text for node in (source.node.get("spec", "url"), source.node.get("spec", "ignore")))
    found = remote(f"{url} {spec.child('path').text} {kustomization.name}", _revision(source))
    return found._replace(scope=kustomization.scope, files=kustomization.files | source.files)


def _source(reference: Node, referrer: Manifest, index: Index) -> Manifest | None:
    namespace = reference.child("namespace").text or referrer.namespace
    return index.find(reference.child("kind").text, reference.child("name").text, referrer.scope, namespace)


def _revision(source: Manifest) -> Node:
    ref = source.node.get("spec", "ref")
    written = (ref.child(key) for key in ("commit", "name", "semver", "tag", "branch", "digest"))
    return next((node for node in written if node.present), Node(None, ref.place))


class _Chart(NamedTuple):
    name: str
    version: Node
    repository: str
    folder: str
    values_files: list[Node]
    files: frozenset[str]
    """Of the sources that pin it."""


def release(manifest: Manifest, index: Index, reader: Reader) -> Release:
    spec, chart = manifest.node.child("spec"), _chart(manifest, index, reader)
    layers = [unseen("upgrade.preserveValues keeps earlier values")] * spec.get("upgrade", "preserveValues").truthy
    for path in chart.values_files:
        if os.path.basename(path.text) != "values.yaml":
            layers += reader.layers(reader.from_root(path.text, manifest.place.path) if chart.folder else None, path)
    files, assignments = manifest.files | chart.files, []
    for entry in spec.child("valuesFrom").elements():
        content, holder = _referenced_values(entry, manifest, index)
        files |= holder
        if entry.child("targetPath").text:
            known = not content.is_list and not content.unknown
            assignments.append((entry.child("targetPath").text, typed(content) if known else unseen(_hidden(entry))))
        else:
            layers += content.elements() if content.is_list else embedded(content)
    home = home_of(layers, spec.child("values"), manifest.place)
    layers.append(spec.child("values"))
    layers += set_layers(assignments, layers)
    default_name = "-".join(filter(None, (spec.child("targetNamespace").text, manifest.name)))
    renderers = (each.child("kustomize") for each in spec.child("postRenderers").elements())
    return Release(
        chart=chart.name,
        version=chart.version,
        layers=tuple(layers),
        home=home,
        place=manifest.place.child("spec"),
        scope=manifest.scope,
        files=files | files_of(layers),
        deployer=FLUX,
        name=spec.child("releaseName").text or default_name,
        repository=chart.repository,
        folder=chart.folder,
        crds=_crd_policy(spec),
        steps=tuple(step for renderer in renderers for step in inline_steps(renderer)),
        annotations=manifest.node.get("metadata", "annotations"),
    )


def _chart(release: Manifest, index: Index, reader: Reader) -> _Chart:
    spec = release.node.child("spec")
    chart, files = spec.get("chart", "spec"), frozenset[str]()
    reference = spec.child("chartRef") if spec.child("chartRef").present else chart.child("sourceRef")
    source = _source(reference, release, index)
    if source and source.kind == "HelmChart":
        chart, files = source.node.child("spec"), source.files
        source = _source(chart.child("sourceRef"), source, index)
    repository = source.node.get("spec", "url").text if source else reference.child("name").text
    name, version, folder = chart.child("chart").text, chart.child("version"), None
    if not name:
        # Without its OCIRepository in view, the name that the release gives it is the best evidence.
        name = split_reference(repository)[1]
        version = _revision(source) if source else unseen(f"the source {repository} is not in view", reference.place)
    elif chart.get("sourceRef", "kind").text in ("GitRepository", "Bucket"):
        folder = reader.from_root(name, release.place.path) if name.strip("./") else None
        name, version = split_reference(name)[1], _revision(source) if source else Node()
    if source and source.kind != "HelmRepository" and not folder:
        files |= source.files
    return _Chart(name, version, repository, folder or "", chart.child("valuesFiles").elements(), files)


def _hidden(entry: Node) -> str:
    return f"the {entry.child('kind').text} {entry.child('name').text} is not in view"


def _referenced_values(entry: Node, referrer: Manifest, index: Index) -> tuple[Node, frozenset[str]]:
    """A string of YAML, or the list of a generator's documents; and the files that it comes from."""
    if entry.child("kind").text != "ConfigMap":
        return unseen(f"the Secret {entry.child('name').text} is never read", entry.place), frozenset()
    holder = _source(entry, referrer, index)
    if not holder:
        return unseen(_hidden(entry), entry.place), frozenset()
    return holder.node.get("data", entry.child("valuesKey").text or "values.yaml"), holder.files


def _crd_policy(spec: Node) -> CrdPolicy:
    install, upgrade = spec.get("install", "crds"), spec.get("upgrade", "crds")
    upgrades = upgrade.text == "CreateReplace"
    if not install.present and spec.get("install", "skipCRDs").truthy:
        return CrdPolicy(switch(upgrades, spec.get("install", "skipCRDs")), switch(upgrades, upgrade), upgrade)
    return CrdPolicy(switch(upgrades or install.text != "Skip", install), switch(upgrades, upgrade), upgrade)
