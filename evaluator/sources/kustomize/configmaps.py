"""kustomize's configMapGenerator."""

import os

from ...files.tree import text_of
from ...kube.manifest import Manifest, manifest_of
from ...namedtuples import NamedTuple
from ...syntax.file import FOREIGN
from ...tree.node import Node, assembled, unseen
from ..reader import Reader

_IN_A_PAIR = "it is part of a KEY=VALUE text"


class _Data(NamedTuple):
    entries: dict[str, Node]
    files: frozenset[str]
    doubt: str
    """Why it may have further keys."""


def generate(entry: Node, folder: str, manifests: list[Manifest], reader: Reader) -> list[Manifest]:
    """The manifests with the entry's ConfigMap, which is new or takes the place of one of them."""
    data = _data(entry, folder, reader)
    name, behaviour = entry.child("name").text, entry.child("behavior").text
    for index, old in enumerate(manifests if behaviour in ("merge", "replace") else ()):
        if old.kind == "ConfigMap" and name in old.names:
            kept = old.node.child("data").as_parts() if behaviour == "merge" else {}
            new = old.with_node(old.node.with_child("data", assembled(kept | data.entries, None, data.doubt)))
            return [*manifests[:index], new.via(data.files), *manifests[index + 1 :]]
    metadata = assembled({"name": entry.child("name"), "namespace": entry.child("namespace")})
    node = assembled({"metadata": metadata, "data": assembled(data.entries, None, data.doubt)}, entry.place)
    return [*manifests, manifest_of(node, "ConfigMap", "v1").via(data.files)]


def _data(entry: Node, folder: str, reader: Reader) -> _Data:
    data: dict[str, Node] = {}
    paths = set()
    doubt = ""
    for reference in entry.child("envs").elements():
        if path := reader.if_readable(os.path.normpath(os.path.join(folder, reference.text))):
            reader.claim(path, reference.place)
            paths.add(path)
            data |= _variables(text_of(reader.workspace.tree, path), reference)
        else:
            doubt = f"it may be set in {reference.text}"
    for literal in entry.child("literals").elements():
        key, _, value = literal.text.partition("=")
        data[key] = Node(_unquoted(value), literal.sealed(_IN_A_PAIR).place)
    for item in entry.child("files").elements():
        key, _, name = item.text.rpartition("=")
        resolved = reader.resolve(item, folder, name)
        paths.update([resolved] if resolved else [])
        data[key or os.path.basename(name)] = _documents(resolved, key or name, item, reader)
    return _Data(data, frozenset(paths), doubt)


def _documents(path: str | None, name: str, item: Node, reader: Reader) -> Node:
    """The list of the file's documents."""
    # Only YAML is of use to the rules, and other files must not be refused for not being YAML.
    is_yaml = any(each.lower().endswith((".yaml", ".yml", ".json")) for each in (name, path or ""))
    is_yaml = is_yaml and not (path and reader.workspace.file(path).skipped == FOREIGN)
    if path and not is_yaml:
        reader.claim(path, item.place)
    return assembled(reader.layers(path, item) if is_yaml else [unseen("it is not YAML", item.place)], item.place)


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def _variables(text: str, reference: Node) -> dict[str, Node]:
    """Unlike in a literal, quotes stay."""
    place = reference.sealed(f"it is in {reference.text}").place
    pairs = (line.lstrip().partition("=") for line in text.splitlines())
    return {key: Node(value, place) for key, _, value in pairs if key and not key.startswith("#")}
