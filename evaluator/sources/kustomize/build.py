"""Builds a kustomization: gathers its objects, and applies its transformers in kustomize's order."""

import os
from collections import Counter
from collections.abc import Callable, Iterator

from ...files.paths import ancestors, joined
from ...kube.manifest import Manifest, Step
from ...namedtuples import NamedTuple
from ...syntax.workspace import Workspace
from ...tree.node import Node, assembled, embedded, unseen
from ..reader import Reader, is_url
from . import configmaps, remotes, transforms
from .chartentries import GENERATOR, entries_in, entry_of_generator

FILE_NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
_MAX_DEPTH = 50
_MAX_OBJECTS = 100_000
# Kustomizations that each include the next twice double with every level. These stop that within a second.
_MAX_COPIES = 1_000
_MAX_COMPONENTS = 1_000
_HARMLESS = {"AnnotationsTransformer", "LabelTransformer", "NamespaceTransformer", "PrefixSuffixTransformer"}
_APPENDED = ("patches", "patchesStrategicMerge", "patchesJson6902", "components", "replicas", "labels")


class Folder(NamedTuple):
    """What Flux or Argo CD applies for a path."""

    path: str
    reference: Node
    additions: dict[str, Node]
    """Fields that the deployer writes into the folder's kustomization before it builds that."""
    leaves_out: Callable[[str], str]
    """What tells the deployer to pass over a file of a folder without a kustomization; empty if nothing does."""
    is_recursive: bool = True


class _TooLarge(Exception):
    """Ends the build of every kustomization that includes the one at fault."""


def file_in(folder: str, workspace: Workspace) -> str | None:
    for name in FILE_NAMES:
        if workspace.is_file(path := f"{folder}{os.sep}{name}"):
            return path
    return None


class Kustomize:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._active: list[str] = []
        self._built: dict[str, list[Manifest]] = {}
        self._gathered_by: dict[str, list[Manifest]] = {}
        self._too_large: set[str] = set()
        self._components_left = _MAX_COMPONENTS

    def folder(self, folder: Folder) -> list[Manifest]:
        """Its kustomization, or else the manifests in it."""
        file = file_in(folder.path, self.reader.workspace)
        if file and not folder.additions:
            return self.build(file, folder.reference)
        self._components_left = _MAX_COMPONENTS
        try:
            if file:
                return self._accumulate(file, folder.reference, [], folder.additions)
            return self._finish(assembled(folder.additions), folder.path, self._loose_files(folder))
        except _TooLarge:
            return []

    def build(self, file: str, reference: Node) -> list[Manifest]:
        try:
            return self._build(file, reference)
        except _TooLarge:
            return []

    def over(self, file: str, reference: Node, manifests: list[Manifest]) -> list[Manifest]:
        """The kustomization, with these before its own resources."""
        self._components_left = _MAX_COMPONENTS
        try:
            return self._accumulate(file, reference, manifests, {})
        except _TooLarge:
            return manifests

    def elsewhere(self, manifests: list[Manifest], additions: dict[str, Node]) -> list[Manifest]:
        """What Flux or Argo CD makes of a folder in another repository, whose components are there too."""
        if additions.get("components", Node()).truthy:
            manifests = transforms.apply([transforms.unmodelled("its components cannot be seen")], manifests)
        spec = assembled({key: value for key, value in additions.items() if value.truthy and key != "components"})
        return self._finish(spec, "", manifests)

    def _loose_files(self, folder: Folder) -> list[Manifest]:
        reader = self.reader
        paths = reader.workspace.walker.walk(folder.path).files
        paths = [path for path in paths if folder.is_recursive or os.path.dirname(path) == folder.path]
        nested = {os.path.dirname(path): path for path in paths if os.path.basename(path) in FILE_NAMES}
        found = []
        for path in paths:
            owners = (
                [nested[parent] for parent in ancestors(os.path.dirname(path)) if parent in nested] if nested else []
            )
            if reason := folder.leaves_out(path):
                reader.leave_out(path, reason)
            elif not owners:
                reader.claim(path, folder.reference.place)
                reader.in_applied_folders.add(path)
                found += reader.objects_in(path)
            elif path == owners[-1]:
                found += self.build(path, folder.reference)
        return found

    def _build(self, file: str, reference: Node) -> list[Manifest]:
        self.reader.claim(file, reference.vicinity)
        if file in self._too_large:
            raise _TooLarge
        if file not in self._built:
            outer, self._components_left = self._components_left, _MAX_COMPONENTS
            try:
                self._built[file] = self._accumulate(file, reference, [], {})
            except _TooLarge:
                self._too_large.add(file)
                raise
            finally:
                self._components_left = outer
        return self._built[file]

    def _refuse(self, cause: str, reference: Node) -> _TooLarge:
        self.reader.broken(cause, reference)
        return _TooLarge()

    def _accumulate(
        self, file: str, reference: Node, manifests: list[Manifest], additions: dict[str, Node]
    ) -> list[Manifest]:
        real = self.reader.workspace.tree.resolve(file)
        if real in self._active or len(self._active) > _MAX_DEPTH:
            fault = "includes itself through this reference" if real in self._active else "is nested too deeply"
            self.reader.broken(f"the kustomization in {reference.text} {fault}", reference)
            return manifests
        spec = next(iter(self.reader.documents(file, reference) or []), Node())
        spec, folder = _with_additions(spec, additions), os.path.dirname(file)
        self._active.append(real)
        try:
            gathered = self._gathered(spec, folder, manifests) if manifests else self._own(file, spec)
            manifests = self._finish(spec, folder, gathered + entries_in(spec, folder))
        finally:
            self._active.pop()
        via = frozenset([file])
        return [manifest.via(via) for manifest in manifests]

    def _own(self, file: str, spec: Node) -> list[Manifest]:
        """What it gathers is the same whatever a deployer adds to it."""
        if file not in self._gathered_by:
            self._gathered_by[file] = self._gathered(spec, os.path.dirname(file), [])
        return self._gathered_by[file]

    def _gathered(self, spec: Node, folder: str, inherited: list[Manifest]) -> list[Manifest]:
        manifests, entries = list(inherited), _listed(spec, "resources") + _listed(spec, "bases")
        for entry in entries:
            manifests += self._resource(entry, folder)
            if len(manifests) > _MAX_OBJECTS:
                raise self._refuse(f"the kustomization grows past {_MAX_OBJECTS:,} objects here", entry)
        if entries and len(manifests) > _MAX_COPIES and max(Counter(m.place for m in manifests).values()) > _MAX_COPIES:
            raise self._refuse(f"the kustomization includes one object over {_MAX_COPIES:,} times", entries[-1])
        for entry in _listed(spec, "configMapGenerator"):
            manifests = configmaps.generate(entry, folder, manifests, self.reader)
        for entry in _listed(spec, "generators"):
            manifests = self._generated(entry, folder, manifests)
        return manifests

    def _generated(self, entry: Node, folder: str, manifests: list[Manifest]) -> list[Manifest]:
        """A generator's settings are inline, in a file or built by a kustomization. Their paths start at `folder`."""
        if "\n" in entry.text or entry.text.startswith("{") or entry.is_map:
            settings = [(each, frozenset[str]()) for each in embedded(entry)]
        else:
            settings = [(each.node, each.files) for each in self._resource(entry, folder)]
        for body, files in settings:
            kind = body.child("kind").text if body.child("apiVersion").text == "builtin" else ""
            if kind == GENERATOR:
                manifests = [*manifests, entry_of_generator(body, folder).via(files)]
            elif kind != "SecretGenerator":
                self.reader.gap("what a kustomize generator makes is not known", entry)
        return manifests

    def _finish(self, spec: Node, folder: str, manifests: list[Manifest]) -> list[Manifest]:
        for entry in _listed(spec, "components"):
            manifests = self._component(entry, folder, manifests)
        return transforms.apply(self._steps(spec, folder), manifests)

    def _resource(self, entry: Node, folder: str) -> list[Manifest]:
        if is_url(text := entry.text):
            return remotes.in_kustomization(entry)
        if not (path := self.reader.resolve(entry, folder, text)):
            return []
        if not self.reader.is_folder(path):
            return self.reader.resources(path, entry)
        file = self._kustomization(path, entry)
        return self._build(file, entry) if file else []

    def _component(self, reference: Node, folder: str, manifests: list[Manifest]) -> list[Manifest]:
        self._components_left -= 1
        if self._components_left < 0:
            raise self._refuse(f"the kustomization applies over {_MAX_COMPONENTS:,} components here", reference)
        if file := self._kustomization(self.reader.resolve(reference, folder), reference):
            return self._accumulate(file, reference, manifests, {})
        return transforms.apply([transforms.unmodelled(f"the component {reference.text} cannot be seen")], manifests)

    def _kustomization(self, folder: str | None, reference: Node) -> str | None:
        file = file_in(folder, self.reader.workspace) if folder else None
        if folder and not file:
            self.reader.broken(f"{reference.text} has no kustomization.yaml", reference)
        return file

    def _steps(self, spec: Node, folder: str) -> Iterator[Step]:
        """In kustomize's order."""
        keys = set(spec.names())
        if keys <= {"apiVersion", "kind", "resources"}:
            return
        for entry in _listed(spec, "patchesStrategicMerge"):
            yield from (transforms.patch(body, Node()) for body in self._inline_or_file(entry, folder))
        for entry in _listed(spec, "patches"):
            yield from self._patch(entry, folder)
        if "namespace" in keys and spec.child("namespace").text:
            yield transforms.namespace(spec.child("namespace"))
        if "namePrefix" in keys or "nameSuffix" in keys:
            yield transforms.rename(spec.child("namePrefix").text, spec.child("nameSuffix").text)
        yield from (transforms.pairs("labels", entry.child("pairs")) for entry in _listed(spec, "labels"))
        for key, section in (("commonLabels", "labels"), ("commonAnnotations", "annotations")):
            if key in keys:
                yield transforms.pairs(section, spec.child(key))
        for entry in _listed(spec, "patchesJson6902"):
            yield from self._patch(entry, folder)
        yield from map(transforms.replicas, _listed(spec, "replicas"))
        yield from map(transforms.image, _listed(spec, "images"))
        for entry in _listed(spec, "replacements"):
            bodies = self._documents(entry.child("path"), folder) if entry.child("path").present else [entry]
            for body in (item for each in bodies for item in each.elements() or [each]):
                yield from transforms.replacement(body) if body.is_map else [transforms.unmodelled(body.unknown)]
        for entry in _listed(spec, "transformers"):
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

    def _patch(self, entry: Node, folder: str) -> list[Step]:
        path = entry if entry.text else entry.child("path")
        if not path.present:
            return transforms.inline_patch(entry)
        return [transforms.patch(body, entry.child("target")) for body in self._documents(path, folder)]

    def _inline_or_file(self, entry: Node, folder: str) -> list[Node]:
        return embedded(entry) if "\n" in entry.text or entry.is_map else self._documents(entry, folder)

    def _documents(self, reference: Node, folder: str) -> list[Node]:
        path = self.reader.resolve(reference, folder)
        documents = self.reader.documents(path, reference) if path and not self.reader.is_folder(path) else None
        return [unseen(f"{reference.text} cannot be read")] if documents is None else documents


def _listed(spec: Node, key: str) -> list[Node]:
    """A kustomization has few of its many keys, and this is the quick way to find that out."""
    return spec.child(key).elements() if type(spec.raw) is dict and key in (spec.parts or spec.raw) else []


def existing_components(spec: Node, folder: str, reader: Reader) -> Node:
    """The `components` of a Flux Kustomization or an Argo CD source, which may be allowed to be missing."""
    components = spec.child("components")
    if not spec.child("ignoreMissingComponents").truthy:
        return components
    return assembled([each for each in components.elements() if not reader.is_missing(joined(folder, each.text))])


def _with_additions(spec: Node, additions: dict[str, Node]) -> Node:
    if not additions:
        return spec
    parts = spec.as_parts()
    for key, value in additions.items():
        if key in _APPENDED:
            parts[key] = assembled(_listed(spec, key) + value.elements())
        elif key == "images":
            parts[key] = _merged_images(_listed(spec, key), value.elements())
        else:
            parts[key] = value
    return spec.with_parts(parts)


def _merged_images(own: list[Node], added: list[Node]) -> Node:
    """An entry for the same image changes the kustomization's own, and does not follow it."""
    by_name = {entry.child("name").text: entry for entry in own}
    for entry in added:
        parts = by_name.get(entry.child("name").text, Node()).as_parts()
        if entry.child("newTag").present or entry.child("digest").present:
            parts = {key: value for key, value in parts.items() if key not in ("newTag", "digest")}
        by_name[entry.child("name").text] = entry.with_parts(parts | {k: v for k, v in entry.items() if v.present})
    return assembled(list(by_name.values()))
