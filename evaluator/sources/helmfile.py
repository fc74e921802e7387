"""helmfile releases. Nothing is rendered: what a template produces is unknown."""

import os
from collections.abc import Iterator

from ..kube.manifest import Scope, Step
from ..kube.release import Release, files_of, home_of, split_reference
from ..syntax.file import TEMPLATE, File, masked
from ..syntax.templates import HIDDEN
from ..tree.node import Node, root, unseen
from ..tree.setvalues import set_layers, typed
from .kustomize import transforms
from .reader import Reader


def releases(file: File, reader: Reader) -> Iterator[Release]:
    documents = file.documents
    if file.skipped == TEMPLATE and "releases:" in file.source.text:
        documents = masked(file.source).documents
    for document in documents:
        for entry in root(document).child("releases").elements():
            if entry.child("chart").text and entry.child("installed").raw is not False:
                yield _release(entry, reader)


def _release(entry: Node, reader: Reader) -> Release:
    assert entry.place
    path = entry.place.path
    folder = os.path.dirname(path)
    layers = [unseen("it may be inherited from a release template")] * entry.child("inherit").present
    for item in entry.child("values").elements():
        layers += [item] if item.is_map else _file(item, folder, reader)
    home = home_of(layers, Node(), entry.place.child("values").child(len(entry.child("values").elements())))
    if entry.child("secrets").truthy or entry.child("valuesTemplate").truthy or _has_hidden_lines(entry):
        layers.append(unseen("a template or a secret may set it"))
    assignments = [
        (
            item.child("name").text,
            typed(item.child("value")) if item.child("value").present else unseen("it is not inline"),
        )
        for item in entry.child("set").elements()
    ]
    layers += set_layers(assignments, layers)
    chart = entry.child("chart")
    local = os.path.normpath(os.path.join(folder, chart.text))
    repository, name, version = split_reference(chart.text)
    return Release(
        chart=name,
        version=Node(version, chart.place) if version else entry.child("version"),
        layers=tuple(layers),
        home=home,
        place=entry.place.child("chart"),
        scope=Scope(path, path, destination=entry.child("kubeContext").text),
        files=files_of(layers) | {path},
        name=entry.child("name").text,
        repository=repository,
        folder="" if reader.workspace.obstacle(local) else local,
        steps=tuple(_patches(entry)),
    )


def _file(reference: Node, folder: str, reader: Reader) -> list[Node]:
    if reference.text.endswith(".gotmpl"):
        return reader.layers(None, reference)
    return reader.layers(reader.resolve(reference, folder), reference)


def _has_hidden_lines(entry: Node) -> bool:
    """Whether a template action on a line of its own stands inside the release."""
    assert entry.place
    text = entry.place.document.source.clean
    span = entry.place.span() if f"#{HIDDEN}" in text else None
    if not span:
        return False
    indent = span.start - text.rfind("\n", 0, span.start) - 1
    following = text[span.end :].split("\n", 2)[1:2]
    trailing = any(line.lstrip().startswith(f"#{HIDDEN}") and line.index("#") >= indent for line in following)
    return trailing or f"#{HIDDEN}" in text[span.start : span.end]


def _patches(entry: Node) -> Iterator[Step]:
    for body in entry.child("strategicMergePatches").elements():
        yield transforms.patch(body, Node())
    for item in entry.child("jsonPatches").elements():
        yield transforms.patch(item.child("patch"), item.child("target"))
    if entry.child("postRenderer").present or entry.child("transformers").truthy:
        yield transforms.unmodelled("a post-renderer may change it")
