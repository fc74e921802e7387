"""kustomize's transformers as steps. Flux, Argo CD and post-renderers use the same ones."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, partial

from ...kube.images import split_image
from ...kube.manifest import CHART_ENTRY, POD, REMOTE, Manifest, Step
from ...tree.node import Node, embedded, unseen
from ...tree.patches import json_patch, strategic_merge, with_unknown_content, without_empty_values
from .outlines import revealed, with_room_for
from .selectors import Target, fits_any, target_from, target_of

_MAYBE = "a patch may apply to it"
_NEVER_RENAMED = ("CustomResourceDefinition", "Namespace", "APIService")


def apply(steps: Iterable[Step], manifests: list[Manifest]) -> list[Manifest]:
    """Takes the steps in order. A chart entry or a remote keeps them for the objects that it will bring."""
    steps = tuple(steps)
    if not steps:
        return manifests
    current = dict(enumerate(manifests))
    objects = [position for position, each in current.items() if each.kind not in (CHART_ENTRY, REMOTE)]
    # Built when a step first names its target, and dropped whenever a name changes.
    by_name: dict[str, list[int]] | None = None
    bases = _unseen_bases(manifests)
    for step in steps:
        if step.name and by_name is None:
            by_name = _by_name(objects, current)
        aimed_at = by_name[step.name] if step.name and by_name is not None else objects
        if bases and step.reveals and (found := step.reveals(bases, current, aimed_at)):
            # The step shows that a remote base has a workload, which is new unless it has a position.
            position, outline = found
            if position is None:
                position = len(manifests) + len(objects)
                objects.append(position)
            current[position], aimed_at, by_name = outline, [position], None
        for position in aimed_at:
            if not (old := current.get(position)):
                continue
            if not (new := step.change(old)):
                del current[position]
                continue
            current[position] = new
            if new.names is not old.names:
                by_name = None
    return [m._replace(steps=m.steps + steps) if m.kind in (CHART_ENTRY, REMOTE) else m for m in current.values()]


def _unseen_bases(manifests: list[Manifest]) -> list[Manifest]:
    """The remote bases that a stray patch may be for. Empty beside a chart, since it may then be for that."""
    bases = [each for each in manifests if each.part_of and each.kind == REMOTE]
    return [] if bases and any(each.kind == CHART_ENTRY for each in manifests) else bases


def _by_name(positions: list[int], manifests: dict[int, Manifest]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for position in positions:
        for name in set(manifests[position].names) if position in manifests else ():
            found[name].append(position)
    return found


def apply_to_output(steps: Iterable[Step], manifest: Manifest) -> Manifest | None:
    """For what a chart will render, whose name may only be a likely one, so that every step must be tried."""
    return next(iter(apply((Step(step.change) for step in steps), [manifest])), None)


def patch(body: Node, target: Node) -> Step:
    """A strategic-merge patch, or a JSON patch if the body is a list."""
    files = frozenset([body.place.path] if body.place else [])
    may_rename = _may_rename(body)
    aimed = target_from(target) if target.is_map or not body.is_map else target_of(body)
    deletes = body.glance("$patch") == "delete"

    def change(manifest: Manifest) -> Manifest | None:
        verdict = aimed.selects(manifest)
        if verdict is False:
            return manifest
        if deletes:
            if verdict is None and manifest.part_of:
                return manifest.changed(lambda node: with_unknown_content(node, "a patch may delete it")).via(files)
            return None if verdict else manifest
        known = body if verdict else body.blurred(_MAYBE)
        if may_rename:
            return manifest.with_node(_patched(manifest.node, known, manifest)).via(files)
        return manifest.changed(lambda node: _patched(node, known, manifest)).via(files)

    return Step(change, aimed.exact_name, partial(revealed, aimed, body))


def _may_rename(body: Node) -> bool:
    paths = (str(each.get("path")) for each in body.plain() if isinstance(each, dict)) if body.is_list else ()
    return any(path.strip("/") in ("metadata", "metadata/name", "metadata/namespace") for path in paths)


def _patched(node: Node, body: Node, manifest: Manifest) -> Node:
    # A patch may reach into a CRD's schema.
    manifest.place.document.complete()
    if manifest.part_of:
        node = with_room_for(body, node)
    if body.is_list:
        return json_patch(node, body)
    if not body.is_map:
        return with_unknown_content(node, body.unknown or "a patch cannot be read")
    keyed_lists = "." not in manifest.group
    base = without_empty_values(node, keyed_lists) if manifest.is_written else node
    return strategic_merge(base, _without_identity(body), keyed_lists)


@lru_cache(maxsize=256)
def _without_identity(body: Node) -> Node:
    """A strategic-merge patch never renames its target."""
    metadata = body.child("metadata")
    parts = {key: body.child(key) for key in body.names() if key not in ("apiVersion", "kind", "metadata")}
    if others := {key: metadata.child(key) for key in metadata.names() if key not in ("name", "namespace")}:
        parts["metadata"] = metadata.with_parts(others)
    return body.with_parts(parts)


def inline_patch(entry: Node) -> list[Step]:
    """An entry with a `patch` and perhaps a `target`."""
    return [patch(body, entry.child("target")) for body in embedded(entry.child("patch"))]


def post_renderer(spec: Node) -> list[Step]:
    steps = [patch(body, Node()) for body in spec.child("patchesStrategicMerge").elements()]
    for entry in (*spec.child("patches").elements(), *spec.child("patchesJson6902").elements()):
        steps += inline_patch(entry)
    return [*steps, *map(image, spec.child("images").elements())]


def unmodelled(reason: str) -> Step:
    return patch(unseen(reason), Node())


def replacement(entry: Node) -> list[Step]:
    """The fields that a replacement writes become unknown."""
    return [_replaced(target) for target in entry.child("targets").elements()]


def _replaced(target: Node) -> Step:
    paths = [path.text for path in target.child("fieldPaths").elements()] or ["metadata.name"]
    selected = target_from(target.child("select"))
    rejected: list[Target] = [target_from(each) for each in target.child("reject").elements()]

    def blurred(node: Node) -> Node:
        for path in paths:
            node = _blur_at(node, re.findall(r"\[[^\]]*\]|[^.]+", path)[:50])
        return node

    def change(manifest: Manifest) -> Manifest:
        if selected.selects(manifest) is False or any(each.selects(manifest) for each in rejected):
            return manifest
        if "metadata.namespace" in paths:
            manifest = manifest._replace(namespaces=("", *manifest.namespaces))
        return manifest.changed(blurred)

    return Step(change, selected.exact_name)


def _blur_at(node: Node, route: list[str]) -> Node:
    if route and node.is_list:
        items = node.elements()
        hits = [index for index, item in enumerate(items) if _is_picked(item, index, route[0])]
        for index in hits:
            items[index] = _blur_at(items[index], route[1:])
        if hits:
            return node.with_parts(items)
    elif route and (node.is_map or not node.present):
        key = route[0].strip("[]")
        return node.with_child(key, _blur_at(node.child(key), route[1:]))
    return node.blurred("a kustomize replacement sets it")


def _is_picked(item: Node, index: int, segment: str) -> bool:
    key, _, value = segment.strip("[]").partition("=")
    return segment in ("*", str(index)) or bool(value and item.child(key).text == value)


def image(entry: Node) -> Step:
    def changed(node: Node, is_written: bool) -> Node:
        for key in ("containers", "initContainers"):
            if (containers := node.get(*POD, key)).is_list:
                new = [_with_image(container, entry, is_written) for container in containers.elements()]
                node = node.with_value((*POD, key), containers.with_parts(new))
        return node

    return Step(lambda m: m.changed(lambda node: changed(node, m.is_written)) if m.is_workload else m)


def _with_image(container: Node, entry: Node, is_written: bool) -> Node:
    old, wanted = container.child("image"), entry.child("name").text
    repository, tag, digest = split_image(old.text)
    # Of a chart's image only the end is known.
    is_its_end = not is_written and wanted.endswith(f"/{repository}")
    is_named = wanted and fits_any(wanted, (repository, f"{repository}:{tag}", old.text))
    if not repository or not (is_named or is_its_end):
        return container
    place = old.place
    if entry.child("newTag").present or entry.child("digest").present:
        tag, digest, place = entry.child("newTag").text, entry.child("digest").text, entry.child("newTag").place
    text = (entry.child("newName").text or repository) + (f":{tag}" if tag else "") + (f"@{digest}" if digest else "")
    return container.with_child("image", Node(text, place))


def replicas(entry: Node) -> Step:
    name = entry.child("name").text

    def change(manifest: Manifest) -> Manifest:
        if not manifest.is_workload or name not in manifest.names:
            return manifest
        return manifest.changed(lambda node: node.with_value(("spec", "replicas"), entry.child("count")))

    return Step(change, name)


def rename(prefix: str, suffix: str) -> Step:
    def renamed(node: Node) -> Node:
        old = node.get("metadata", "name")
        return node.with_value(("metadata", "name"), Node(prefix + old.text + suffix, old.place))

    def change(manifest: Manifest) -> Manifest:
        if manifest.kind in _NEVER_RENAMED:
            return manifest
        return manifest.changed(renamed, is_metadata=True)._replace(
            names=(prefix + manifest.name + suffix, *manifest.names)
        )

    return Step(change)


def namespace(value: Node) -> Step:
    text = value.text

    def moved(node: Node) -> Node:
        return node.with_value(("metadata", "namespace"), value)

    def change(manifest: Manifest) -> Manifest:
        if manifest.namespaces[0] == text:
            return manifest
        content = manifest.content.then(moved, is_metadata=True)
        return manifest._replace(content=content, namespaces=(text, *manifest.namespaces))

    return Step(change)


def pairs(section: str, entries: Node) -> Step:
    """Sets labels or annotations."""

    def marked(node: Node) -> Node:
        old = node.get("metadata", section)
        return node.with_value(("metadata", section), old.with_parts(old.as_parts() | entries.as_parts()))

    return Step(lambda manifest: manifest.changed(marked, is_metadata=True))
