"""kustomize's transformers as steps. Flux Kustomizations and post-renderers use the same ones."""

import re
from collections.abc import Iterable

from ...kube.manifest import CHART_ENTRY, POD, REMOTE, Manifest, Step
from ...tree.node import Node, unseen
from ...tree.patches import json_patch, strategic_merge
from .selectors import selects, target_of

_MAYBE = "a patch may apply to it"


def apply(steps: Iterable[Step], manifests: list[Manifest]) -> list[Manifest]:
    for step in steps:
        changed = (
            m._replace(steps=(*m.steps, step)) if m.kind == CHART_ENTRY else m if m.kind == REMOTE else step(m)
            for m in manifests
        )
        manifests = [manifest for manifest in changed if manifest]
    return manifests


def patch(body: Node, target: Node) -> Step:
    """A strategic-merge patch, or a JSON patch if the body is a list."""
    files = frozenset([body.place.path] if body.place else [])
    aimed = target if target.is_map or not body.is_map else target_of(body)

    def step(manifest: Manifest) -> Manifest | None:
        verdict = selects(aimed, manifest)
        if verdict is False:
            return manifest
        known = body.blurred("" if verdict else _MAYBE)
        if body.is_list:
            node = json_patch(manifest.node, known)
        elif not body.is_map:
            node = _with_unknown_content(manifest.node, body.unknown or "a patch cannot be read")
        elif body.child("$patch").raw == "delete":
            return None if verdict else manifest
        else:
            node = strategic_merge(manifest.node, _content(known), keyed_lists="." not in manifest.group)
        return manifest._replace(node=node, files=manifest.files | files)

    return step


def _content(body: Node) -> Node:
    """A patch never renames its target."""
    metadata = body.child("metadata")
    kept = {key: value for key, value in metadata.items() if key not in ("name", "namespace")}
    parts = {key: value for key, value in body.items() if key not in ("apiVersion", "kind")}
    return body.with_parts({**parts, "metadata": metadata.with_parts(kept)})


def _with_unknown_content(node: Node, reason: str) -> Node:
    return node.with_parts({key: value.blurred("" if key == "metadata" else reason) for key, value in node.items()})


def unmodelled(reason: str, target: Node | None = None) -> Step:
    return patch(unseen(reason), target or Node())


def replacement(entry: Node) -> list[Step]:
    """The fields that a replacement writes become unknown."""
    return [_replaced(target) for target in entry.child("targets").elements()]


def _replaced(target: Node) -> Step:
    paths = [path.text for path in target.child("fieldPaths").elements()] or ["metadata.name"]

    def step(manifest: Manifest) -> Manifest:
        rejected = any(selects(reject, manifest) for reject in target.child("reject").elements())
        if rejected or selects(target.child("select"), manifest) is False:
            return manifest
        node = manifest.node
        for path in paths:
            node = _blur_at(node, re.findall(r"\[[^\]]*\]|[^.]+", path)[:50])
        return manifest._replace(node=node)

    return step


def _blur_at(node: Node, route: list[str]) -> Node:
    if route and node.is_list:
        key, _, value = route[0].strip("[]").partition("=")
        items = node.elements()
        hit = [route[0] in ("*", str(i)) or (value and item.child(key).text == value) for i, item in enumerate(items)]
        if any(hit):
            return node.with_parts([_blur_at(n, route[1:]) if h else n for n, h in zip(items, hit, strict=True)])
    elif route and (node.is_map or not node.present):
        key = route[0].strip("[]")
        return node.with_child(key, _blur_at(node.child(key), route[1:]))
    return node.blurred("a kustomize replacement sets it")


def split_image(image: str) -> tuple[str, str, str]:
    """Repository, tag and digest."""
    name, _, digest = image.partition("@")
    repository, colon, tag = name.rpartition(":")
    if "${" in name and (variable := re.search(r":(\$\{[^/]*)$", name)):
        return name[: variable.start()], variable[1], digest
    return (repository, tag, digest) if colon and "/" not in tag else (name, "", digest)


def image(entry: Node) -> Step:
    wanted, new_tag, new_digest = entry.child("name").text, entry.child("newTag"), entry.child("digest")

    def changed(container: Node, modelled: bool) -> Node:
        old = container.child("image")
        repository, tag, digest = split_image(old.text)
        if not repository or not (repository == wanted or (modelled and wanted.endswith(f"/{repository}"))):
            return container
        retagged = new_tag.present or new_digest.present
        if retagged:
            tag, digest = new_tag.text, new_digest.text
        text = (entry.child("newName").text or repository) + (f":{tag}" if tag else "") + (digest and f"@{digest}")
        return container.with_child("image", Node(text, new_tag.place if retagged else old.place))

    def step(manifest: Manifest) -> Manifest:
        containers = manifest.containers if manifest.is_workload else Node()
        if not containers.is_list:
            return manifest
        new = containers.with_parts([changed(container, manifest.modelled) for container in containers.elements()])
        return manifest._replace(node=manifest.node.with_value((*POD, "containers"), new))

    return step


def replicas(entry: Node) -> Step:
    def step(manifest: Manifest) -> Manifest:
        if not manifest.is_workload or entry.child("name").text not in manifest.names:
            return manifest
        return manifest._replace(node=manifest.node.with_value(("spec", "replicas"), entry.child("count")))

    return step


def rename(prefix: str, suffix: str) -> Step:
    def step(manifest: Manifest) -> Manifest:
        if manifest.kind in ("CustomResourceDefinition", "Namespace", "APIService"):
            return manifest
        old = manifest.node.get("metadata", "name")
        node = manifest.node.with_value(("metadata", "name"), Node(prefix + old.text + suffix, old.place))
        return manifest._replace(node=node, other_names=manifest.names)

    return step


def metadata(route: tuple[str, ...], value: Node) -> Step:
    """Sets the namespace, a label or an annotation."""
    return lambda manifest: manifest._replace(node=manifest.node.with_value(("metadata", *route), value))


def pairs(section: str, entries: Node) -> list[Step]:
    return [metadata((section, key), value) for key, value in entries.items()]
