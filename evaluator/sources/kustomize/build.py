"""Builds kustomizations, as far as the rules read them. Remote resources are never fetched."""

import os
from collections.abc import Iterator

from ...files.walk import ancestors, walk
from ...kube.manifest import CHART_ENTRY, Manifest, Step, remote, stand_in
from ...kube.release import CrdPolicy, Release, files_of, home_of, switch
from ...tree.node import Node, assembled, embedded, root, unseen
from ..reader import Reader, is_url
from . import transforms

FILE_NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
_MAX_DEPTH = 50
_MAX_OBJECTS = 100_000
_HARMLESS = {"AnnotationsTransformer", "LabelTransformer", "NamespaceTransformer", "PrefixSuffixTransformer"}


def file_in(folder: str) -> str | None:
    return next(filter(os.path.isfile, (os.path.join(folder, name) for name in FILE_NAMES)), None)


class Kustomize:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._active: list[str] = []
        self._built: dict[tuple[str, bool], tuple[list[Manifest], set[str]]] = {}

    def folder(self, folder: str, reference: Node, recursive: bool = True) -> list[Manifest]:
        """What Flux or Argo CD applies for a path: its kustomization, or else the manifests in it."""
        if file := file_in(folder):
            return self.build(file, reference)
        paths = [path for path in walk(folder) if recursive or os.path.dirname(path) == folder]
        nested = {os.path.dirname(path): path for path in paths if os.path.basename(path) in FILE_NAMES}
        found = []
        for path in paths:
            owners = [nested[parent] for parent in ancestors(os.path.dirname(path)) if parent in nested]
            if not owners:
                found += self._reader.manifests(path, reference)
            elif path == owners[-1]:
                found += self.build(path, reference)
        return found

    def build(self, file: str, reference: Node) -> list[Manifest]:
        reader = self._reader
        if not reader.wanted(file, reference):
            return []
        key = (file, reader.in_focus(reference))
        if key not in self._built:
            outer, reader.visited = reader.visited, set()
            self._built[key] = (self._accumulate(file, reference, []), reader.visited)
            reader.visited = outer
        manifests, visited = self._built[key]
        reader.visited |= visited
        return manifests

    def component(self, reference: Node, folder: str, manifests: list[Manifest]) -> list[Manifest]:
        path = self._reader.resolve(reference, folder)
        if file := self._kustomization(path, reference):
            return self._accumulate(file, reference, manifests)
        return transforms.apply([transforms.unmodelled(f"the component {reference.text} cannot be seen")], manifests)

    def _kustomization(self, folder: str | None, reference: Node) -> str | None:
        file = file_in(folder) if folder else None
        if folder and not file:
            self._reader.broken(f"{reference.text} has no kustomization.yaml", reference)
        return file

    def _accumulate(self, file: str, reference: Node, manifests: list[Manifest]) -> list[Manifest]:
        real = os.path.realpath(file)
        if real in self._active or len(self._active) > _MAX_DEPTH:
            fault = "includes itself through this reference" if real in self._active else "is nested too deeply"
            self._reader.broken(f"the kustomization in {reference.text} {fault}", reference)
            return manifests
        spec = next(iter(self._reader.visit(file, reference) or []), Node())
        folder = os.path.dirname(file)
        self._active.append(real)
        manifests = list(manifests)
        for entry in (*spec.child("resources").elements(), *spec.child("bases").elements()):
            manifests += self._resource(entry, folder)
            if len(manifests) > _MAX_OBJECTS:
                self._reader.broken(f"the kustomization grows past {_MAX_OBJECTS:,} objects here", entry)
                manifests = []
                break
        for entry in spec.child("configMapGenerator").elements():
            manifests = self._generate(entry, folder, manifests)
        manifests += [stand_in(CHART_ENTRY, entry) for entry in spec.child("helmCharts").elements()]
        for entry in spec.child("components").elements():
            manifests = self.component(entry, folder, manifests)
        self._active.pop()
        via = frozenset([file])
        return [manifest.via(via) for manifest in transforms.apply(self._steps(spec, folder), manifests)]

    def _resource(self, entry: Node, folder: str) -> list[Manifest]:
        if is_url(entry.text):
            self._reader.gap("a remote resource is never fetched", entry)
            return [remote(entry.text, Node(None, entry.place))]
        if self._is_set_aside(entry, folder) or not (path := self._reader.resolve(entry, folder)):
            return []
        if not os.path.isdir(path):
            return self._reader.manifests(path, entry)
        file = self._kustomization(path, entry)
        return self.build(file, entry) if file else []

    def _is_set_aside(self, entry: Node, folder: str) -> bool:
        """Saves asking the disk about the thousands of entries that a one-file run has no use for."""
        path = os.path.normpath(os.path.join(folder, entry.text))
        return not all(self._reader.wanted(p, entry) for p in (path, os.path.join(path, FILE_NAMES[0])))

    def _generate(self, entry: Node, folder: str, manifests: list[Manifest]) -> list[Manifest]:
        data: dict[str, Node] = {}
        for literal in entry.child("literals").elements():
            key, _, value = literal.text.partition("=")
            data[key] = Node(value)
        paths = []
        for item in entry.child("files").elements():
            key, _, name = item.text.rpartition("=")
            path = self._reader.resolve(item, folder, name)
            paths += [path] if path else []
            # Only YAML is of use to the rules, and other files must not be refused for not being YAML.
            is_yaml = name.lower().endswith((".yaml", ".yml", ".json")) or key.endswith(".yaml")
            documents = self._reader.layers(path, item) if is_yaml else [unseen("it is not YAML", item.place)]
            data[key or os.path.basename(name)] = assembled(documents, item.place)
        rest = "it may be set in an env file" if entry.child("envs").present else ""
        name, files = entry.child("name").text, frozenset(paths)
        for index, old in enumerate(manifests):
            if old.kind == "ConfigMap" and name in old.names and entry.child("behavior").text in ("merge", "replace"):
                kept = dict(old.node.child("data").items()) if entry.child("behavior").text == "merge" else {}
                node = old.node.with_child("data", assembled({**kept, **data}, None, rest))
                return [*manifests[:index], old._replace(node=node).via(files), *manifests[index + 1 :]]
        metadata = assembled({"name": entry.child("name"), "namespace": entry.child("namespace")})
        node = assembled({"metadata": metadata, "data": assembled(data, None, rest)}, entry.place)
        return [*manifests, stand_in("ConfigMap", node, "v1").via(files)]

    def _steps(self, spec: Node, folder: str) -> Iterator[Step]:
        """In kustomize's order."""
        for entry in spec.child("patchesStrategicMerge").elements():
            yield from (transforms.patch(body, Node()) for body in self._inline_or_file(entry, folder))
        for entry in spec.child("patches").elements():
            yield from self._patch(entry, folder)
        if spec.child("namespace").text:
            yield transforms.metadata(("namespace",), spec.child("namespace"))
        if spec.child("namePrefix").text or spec.child("nameSuffix").text:
            yield transforms.rename(spec.child("namePrefix").text, spec.child("nameSuffix").text)
        for labels in (*(entry.child("pairs") for entry in spec.child("labels").elements()), spec.get("commonLabels")):
            yield from transforms.pairs("labels", labels)
        yield from transforms.pairs("annotations", spec.child("commonAnnotations"))
        for entry in spec.child("patchesJson6902").elements():
            yield from self._patch(entry, folder)
        yield from map(transforms.replicas, spec.child("replicas").elements())
        yield from map(transforms.image, spec.child("images").elements())
        for entry in spec.child("replacements").elements():
            bodies = self._documents(entry.child("path"), folder) if entry.child("path").present else [entry]
            for body in (item for each in bodies for item in each.elements() or [each]):
                yield from transforms.replacement(body) if body.is_map else [transforms.unmodelled(body.unknown)]
        for entry in spec.child("transformers").elements():
            for body in self._inline_or_file(entry, folder):
                yield from self._transformer(body, folder)

    def _transformer(self, body: Node, folder: str) -> Iterator[Step]:
        kind = body.child("kind").text
        if kind in ("PatchTransformer", "PatchJson6902Transformer") and not body.child("jsonOp").present:
            yield from self._patch(body, folder)
        elif kind == "ImageTagTransformer":
            yield transforms.image(body.child("imageTag"))
        elif kind not in _HARMLESS:
            yield transforms.unmodelled(f"the kustomize transformer {kind or 'in use'} is not modelled")

    def _patch(self, entry: Node, folder: str) -> Iterator[Step]:
        path = entry if entry.text else entry.child("path")
        bodies = self._documents(path, folder) if path.present else embedded(entry.child("patch"))
        return (transforms.patch(body, entry.child("target")) for body in bodies)

    def _inline_or_file(self, entry: Node, folder: str) -> list[Node]:
        return embedded(entry) if "\n" in entry.text else self._documents(entry, folder)

    def _documents(self, reference: Node, folder: str) -> list[Node]:
        path = self._reader.resolve(reference, folder)
        documents = self._reader.visit(path, reference) if path and not os.path.isdir(path) else None
        return [unseen(f"{reference.text} cannot be read")] if documents is None else documents


def inline_steps(spec: Node) -> list[Step]:
    """The patches and images that a Flux Kustomization, a post-renderer or an Argo CD source holds."""
    steps = [transforms.patch(body, Node()) for body in spec.child("patchesStrategicMerge").elements()]
    for entry in (*spec.child("patches").elements(), *spec.child("patchesJson6902").elements()):
        steps += [transforms.patch(body, entry.child("target")) for body in embedded(entry.child("patch"))]
    return [*steps, *map(transforms.image, spec.child("images").elements())]


def release(manifest: Manifest, reader: Reader) -> Release:
    """A `helmCharts` entry."""
    entry, folder = manifest.node, os.path.dirname(manifest.place.path)

    def read(reference: Node) -> list[Node]:
        return reader.layers(reader.resolve(reference, folder), reference) if reference.present else []

    inline, mode = entry.child("valuesInline"), entry.child("valuesMerge").text
    from_file = read(entry.child("valuesFile"))
    layers = {"merge": [inline, *from_file], "replace": [inline]}.get(mode, [*from_file, inline])
    if mode == "merge" and not from_file and inline.present:
        layers.append(unseen("valuesMerge: merge lets the chart's own values win", inline.place))
    layers += [layer for reference in entry.child("additionalValuesFiles").elements() for layer in read(reference)]
    include = entry.child("includeCRDs")
    included = switch(include.truthy, include)
    name = entry.child("name").text
    charts = root(manifest.place.document).get("helmGlobals", "chartHome").text or "charts"
    local = os.path.normpath(os.path.join(folder, charts, name))
    return Release(
        chart=name,
        version=entry.child("version"),
        layers=tuple(layers),
        home=home_of(layers, Node(None, inline.place), manifest.place),
        place=manifest.place.child("name"),
        scope=manifest.scope,
        files=manifest.files | files_of(layers),
        deployer="kustomize",
        name=entry.child("releaseName").text,
        repository=entry.child("repo").text,
        folder="" if entry.child("repo").present or reader.workspace.obstacle(local) else local,
        crds=CrdPolicy(included, included),
        steps=manifest.steps,
    )
