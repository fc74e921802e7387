"""Argo CD Applications."""

import os
from collections.abc import Iterator

from ..kube.manifest import Manifest, remote
from ..kube.release import CrdPolicy, Release, files_of, home_of, split_reference, switch
from ..tree.node import Node, assembled, embedded, unseen
from ..tree.setvalues import set_layers, typed
from .kustomize import transforms
from .kustomize.build import Kustomize, inline_steps
from .localchart import is_chart
from .reader import Reader

ARGO_CD = "Argo CD"
APPLICATION = ("argoproj.io", "Application")
_OWN_CLUSTER = ("https://kubernetes.default.svc", "in-cluster")


def destination(application: Manifest) -> str:
    """Empty if it is not known."""
    target = application.node.get("spec", "destination")
    cluster = target.child("name") if target.child("name").text else target.child("server")
    return "" if cluster.unknown else _OWN_CLUSTER[1] if cluster.text.startswith(_OWN_CLUSTER) else cluster.text


def _sources(application: Manifest) -> list[Node]:
    spec = application.node.child("spec")
    return [source for source in spec.child("sources").elements() or [spec.child("source")] if source.is_map]


def _local_folder(source: Node, reader: Reader) -> str | None:
    path = source.child("path")
    if source.child("chart").present or path.unknown or not path.place:
        return None
    if reader.leads_out(path.text, path.place.path):
        return reader.resolve(path, reader.workspace.root_of(path.place.path))
    folder = reader.from_root(path.text, path.place.path) if path.text.strip("./") else None
    return folder if folder and os.path.isdir(folder) else None


def _is_helm(source: Node, folder: str | None) -> bool:
    if folder:
        return is_chart(folder)
    named = source.child("chart").present or source.child("repoURL").text.startswith("oci://")
    return named or source.child("helm").present or source.child("path").text.strip("./").startswith("charts/")


def folders(application: Manifest, reader: Reader) -> Iterator[tuple[Node, str | None]]:
    """Each source of plain manifests or kustomizations, with its folder if that is in this repository."""
    for source in _sources(application):
        folder = _local_folder(source, reader)
        if source.child("path").present and not _is_helm(source, folder):
            yield source, folder


def applied(source: Node, folder: str | None, kustomize: Kustomize, reader: Reader) -> list[Manifest]:
    if not folder:
        reader.gap(f"{source.child('path').text} is not in this repository", source.child("path"))
        return [remote(f"{source.child('repoURL').text} {source.child('path').text}", source.child("targetRevision"))]
    options = source.child("kustomize")
    manifests = kustomize.folder(folder, source.child("path"), source.get("directory", "recurse").truthy)
    for component in options.child("components").elements():
        manifests = kustomize.component(component, folder, manifests)
    images = assembled([_image(entry) for entry in options.child("images").elements()])
    steps = inline_steps(options.with_child("images", images))
    if source.child("plugin").present:
        steps.append(transforms.unmodelled("an Argo CD plugin renders it"))
    return transforms.apply([*steps, *map(transforms.replicas, options.child("replicas").elements())], manifests)


def _image(entry: Node) -> Node:
    """`[old=]new:tag` in kustomize's form."""
    old, _, new = entry.text.rpartition("=")
    repository, tag, digest = transforms.split_image(new)
    fields = {"name": old or repository, "newName": repository, "newTag": tag or None, "digest": digest or None}
    return entry.with_parts({key: Node(value, entry.place) for key, value in fields.items()})


def releases(application: Manifest, reader: Reader) -> Iterator[Release]:
    for source in _sources(application):
        folder = _local_folder(source, reader)
        if _is_helm(source, folder) and source.place:
            yield _release(application, source, folder, reader)


def _release(application: Manifest, source: Node, folder: str | None, reader: Reader) -> Release:
    assert source.place
    helm, repository = source.child("helm"), source.child("repoURL").text
    optional = helm.child("ignoreMissingValueFiles").truthy
    layers = [layer for path in helm.child("valueFiles").elements() for layer in _file(path, folder, optional, reader)]
    inline = helm.child("valuesObject")
    if not inline.truthy and not inline.unknown and helm.child("values").text.strip():
        inline = next(iter(embedded(helm.child("values"))), inline)
    home = home_of(layers, inline, source.place)
    layers.append(inline)
    assignments = [(entry.child("name").text, _parameter(entry)) for entry in helm.child("parameters").elements()]
    assignments += [
        (e.child("name").text, unseen("it comes from a file")) for e in helm.get("fileParameters").elements()
    ]
    layers += set_layers(assignments, layers)
    if source.child("plugin").present:
        layers.append(unseen("an Argo CD plugin renders it"))
    candidates = (source.child(key) for key in ("chart", "path", "repoURL"))
    named = next((node for node in candidates if node.text.strip("./")), source)
    if named.unknown:
        reader.gap(f"the chart is not known: {named.unknown}", named)
    skip = helm.child("skipCrds")
    applies = switch(not skip.truthy, skip)
    return Release(
        chart=split_reference(named.text)[1],
        version=source.child("targetRevision"),
        layers=tuple(layers),
        home=home,
        place=named.place or source.place,
        scope=application.scope._replace(destination=destination(application)),
        files=application.files | files_of(layers),
        deployer=ARGO_CD,
        name=helm.child("releaseName").text or application.name,
        repository=repository,
        folder=folder or "",
        crds=CrdPolicy(applies, applies),
        annotations=application.node.get("metadata", "annotations"),
    )


def _parameter(entry: Node) -> Node:
    value = entry.child("value")
    if "$ARGOCD_" in value.text:
        return unseen("Argo CD substitutes it", value.place)
    return value if entry.child("forceString").truthy else typed(value)


def _file(reference: Node, chart_folder: str | None, optional: bool, reader: Reader) -> list[Node]:
    text = reference.text
    if reference.unknown or not reference.place or "*" in text:
        return reader.layers(None, reference)
    origin = reference.place.path
    if text.startswith("$") or (text.startswith("/") and chart_folder):
        text = text.partition("/")[2]
        if path := reader.from_root(text, origin):
            return reader.layers(path, reference)
        if not reader.leads_out(text, origin) and not reader.has_folder_of(text, origin):
            return reader.layers(None, reference)
        chart_folder = reader.workspace.root_of(origin)
    elif not chart_folder:
        return [] if text == "values.yaml" else reader.layers(None, reference)
    if optional and reader.workspace.obstacle(os.path.join(chart_folder, text)) == "does not exist":
        return []
    return reader.layers(reader.resolve(reference, chart_folder, text), reference)
