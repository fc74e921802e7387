"""The Helm release of a bundle at one target. The rules are those of Fleet's bundlereader, options and helmdeployer."""

import os
from collections.abc import Iterator

from ...files.paths import joined
from ...kube.index import Index
from ...kube.manifest import Manifest
from ...kube.release import Release, files_of, home_of, split_reference
from ...namedtuples import NamedTuple
from ...tree.layers import merge
from ...tree.node import Node, assembled, embedded, rewritten, unseen
from ..reader import Reader, is_url
from .bundle import FLEET, option, targets_of

_LABEL = "global.fleet.clusterLabels."


class _Chart(NamedTuple):
    name: str
    version: Node
    repository: str = ""
    folder: str = ""


class _Layers(NamedTuple):
    nodes: tuple[Node, ...] = ()
    files: frozenset[str] = frozenset()


def releases(entry: Manifest, index: Index, reader: Reader) -> Iterator[Release]:
    spec, target = entry.node.child("spec"), entry.node.child("target")
    folder, named = os.path.dirname(entry.place.path), option(spec, target, "helm", "chart")
    chart = _chart(spec, target, folder, reader)
    if not chart.name and not chart.folder:
        reader.gap("it names no chart, in helm.chart or in helm.repo", named)
        return
    namespace = option(spec, target, "namespace").text or option(spec, target, "defaultNamespace").text
    written = _written_layers(spec, target, folder, reader)
    possible = _of_all_targets(spec, folder, reader) if not target.present else _Layers()
    added = _added_layers(entry, namespace, index)
    layers = [*written, *added.nodes]
    yield Release(
        chart=chart.name,
        version=chart.version,
        layers=tuple(layers),
        home=home_of(written, Node(), spec.get("helm", "values").place or entry.place),
        place=named.place or entry.place,
        site=entry.site,
        files=entry.files | possible.files | added.files | files_of(layers),
        deployer=FLEET,
        adopts_files=True,
        name=option(spec, target, "helm", "releaseName").text or entry.name,
        namespace=namespace,
        repository=chart.repository,
        folder=chart.folder,
        checks_schema=not option(spec, target, "helm", "skipSchemaValidation").truthy,
        steps=entry.steps,
        possible_layers=possible.nodes,
        annotations=entry.node.get("metadata", "annotations"),
    )


def _chart(spec: Node, target: Node, folder: str, reader: Reader) -> _Chart:
    chart, repository, version = (option(spec, target, "helm", key) for key in ("chart", "repo", "version"))
    if chart.text and repository.text:
        return _Chart(split_reference(chart.text)[1], version, repository.text)
    local = "" if repository.text or is_url(chart.text) else reader.if_readable(joined(folder, chart.text))
    if local and reader.workspace.is_chart(local):
        return _Chart(os.path.basename(local), Node(), folder=local)
    # An OCI address, a package, or a folder of a git repository, as go-getter spells it.
    address, _, query = (chart.text or repository.text).removeprefix("git::").partition("?")
    source, name, pinned = split_reference(address.rpartition("@")[2] if address.startswith("git@") else address)
    pinned = pinned or query.partition("ref=")[2].partition("&")[0]
    return _Chart(name, Node(pinned, chart.place) if pinned else version, source)


def _written_layers(spec: Node, target: Node, folder: str, reader: Reader) -> list[Node]:
    """The bundle's values and files, and then the target's."""
    base, own = spec.child("helm"), target.child("helm")
    layers = [base.child("values")]
    # Fleet reads the bundle's own valuesFiles only beside a chart or a repo.
    if base.child("chart").truthy or base.child("repo").truthy:
        layers += _files(base, folder, reader)
    layers += [own.child("values"), *_files(own, folder, reader)]
    return [_without_labels(each) for each in layers]


def _added_layers(entry: Manifest, namespace: str, index: Index) -> _Layers:
    """What Fleet lays over the written values: templateValues, and then valuesFrom."""
    blocks = [entry.node.get(key, "helm") for key in ("spec", "target")]
    layers, files = [], frozenset[str]()
    for helm in blocks:
        if keys := helm.child("templateValues").names():
            layers.append(assembled(dict.fromkeys(keys, unseen("it is filled in by a template"))))
    for helm in blocks:
        for reference in helm.child("valuesFrom").elements():
            held = _held(reference, entry, namespace, index)
            layers += held.nodes
            files |= held.files
    return _Layers(tuple(layers), files)


def _of_all_targets(spec: Node, folder: str, reader: Reader) -> _Layers:
    """What several targets all set. Whether any cluster matches none of them, and so lacks that, is not known."""
    targets = targets_of(spec)
    if len(targets) < 2:
        return _Layers()
    stacks = [[each.get("helm", "values"), *_files(each.child("helm"), folder, reader)] for each in targets]
    shared = _set_by_all([merge(stack) for stack in stacks])
    return _Layers((shared,), frozenset[str]().union(*map(files_of, stacks)))


def _files(helm: Node, folder: str, reader: Reader) -> list[Node]:
    """They lie over the inline values."""
    references = helm.child("valuesFiles")
    if reason := references.misfit(list):
        return [unseen(reason, references.place)]
    paths = ((each, reader.resolve(each, folder, each.text.lstrip("/"))) for each in references.elements())
    return [layer for reference, path in paths for layer in reader.layers(path, reference)]


def _set_by_all(values: list[Node]) -> Node:
    if not all(each.present for each in values):
        return Node()
    if not all(each.is_map for each in values):
        return unseen("every target sets it, and whether a cluster matches none of them is not known")
    parts = {key: _set_by_all([each.child(key) for each in values]) for key in values[0].names()}
    parts = {key: part for key, part in parts.items() if part.present or part.unknown}
    return assembled(parts) if parts else Node()


def _without_labels(layer: Node) -> Node:
    def is_label(data: object) -> bool:
        return isinstance(data, str) and data.startswith(_LABEL)

    return rewritten(layer, is_label, lambda text: text.blurred("it comes from a label of the cluster"))


def _held(reference: Node, entry: Manifest, namespace: str, index: Index) -> _Layers:
    """The values of one entry of valuesFrom, and the files that they come from."""
    layers, files = [], frozenset[str]()
    if (config := reference.child("configMapKeyRef")).present:
        name = config.child("name").text
        holder = index.find("ConfigMap", name, entry.site, config.child("namespace").text or namespace)
        if holder:
            content, files = holder.node.get("data", config.child("key").text or "values.yaml"), holder.files
            layers += content.elements() if content.is_list else embedded(content)
        else:
            layers.append(unseen(f"the ConfigMap {name} is not in view", config.place))
    if (secret := reference.child("secretKeyRef")).present:
        layers.append(unseen(f"the Secret {secret.child('name').text} is never read", secret.place))
    return _Layers(tuple(layers), files)
