"""Strategic-merge and JSON patches over nodes. A patched value keeps the place of the patch that set it."""

from collections.abc import Callable

from .node import MISSING, Node

# The lists of a pod that merge by a key, among those that the rules read.
_MERGE_KEYS = {
    "containers": "name",
    "initContainers": "name",
    "env": "name",
    "volumes": "name",
    "volumeMounts": "mountPath",
    "ports": "containerPort",
}


def strategic_merge(base: Node, patch: Node, keyed_lists: bool, field: str = "") -> Node:
    """Lists of a custom resource have no merge keys, and are replaced."""
    if patch.is_map:
        directive = patch.child("$patch").raw
        if directive == "delete":
            return Node(None, patch.place)
        if directive == "replace" or not (base.is_map or base.unknown):
            base = Node({}, base.place if base.raw is MISSING and base.place else patch.place)
        parts = dict(base.items())
        for key, value in patch.items():
            if not key.startswith("$"):
                parts[key] = strategic_merge(base.child(key), value, keyed_lists, key)
        return base.with_parts(parts)
    if patch.is_list and base.is_list and keyed_lists and field in _MERGE_KEYS:
        return _merge_list(base, patch, _MERGE_KEYS[field])
    return patch


def _merge_list(base: Node, patch: Node, key: str) -> Node:
    items = patch.elements()
    if any(item.names() == ["$patch"] and item.child("$patch").raw == "replace" for item in items):
        return patch.with_parts([item for item in items if item.names() != ["$patch"]])
    remaining = {item.child(key).text: item for item in base.elements()}
    patched = [strategic_merge(remaining.pop(item.child(key).text, Node()), item, True) for item in items]
    # kustomize puts the patch's items first.
    return base.with_parts([item for item in patched if item.present] + list(remaining.values()))


def json_patch(target: Node, operations: Node) -> Node:
    for operation in operations.elements():
        verb, route = operation.child("op").text, _pointer(operation.child("path").text)
        value = operation.child("value")
        if verb in ("copy", "move"):
            origin = _pointer(operation.child("from").text)
            value = _at(target, origin)
            if verb == "move":
                target = _edit(target, origin, _change("remove", operation))
        if verb != "test":
            target = _edit(target, route, _change(verb, operation, value))
    return target


def _pointer(path: str) -> list[str]:
    return [part.replace("~1", "/").replace("~0", "~") for part in path.removeprefix("/").split("/")][:50]


def _index(key: str) -> int | None:
    return int(key) if key.isascii() and key.isdigit() and len(key) < 9 else None


def _at(node: Node, route: list[str]) -> Node:
    for key in route:
        node = node.child(_index(key) or 0) if node.is_list else node.child(key)
    return node


def _edit(node: Node, route: list[str], change: Callable[[Node, str], Node]) -> Node:
    key, *rest = route
    index = _index(key)
    # A list with `rest` holds only the items that a profile models, so positions in it mean nothing.
    if node.is_list and key != "-" and (node.rest or index is None or index > len(node.elements()) - bool(rest)):
        return node.blurred("a JSON patch changes it at a position that is not in view")
    if not rest:
        return change(node, key)
    if node.is_list and index is not None:
        items = node.elements()
        items[index] = _edit(items[index], rest, change)
        return node.with_parts(items)
    return node.with_child(key, _edit(node.child(key), rest, change))


def _change(verb: str, operation: Node, value: Node | None = None) -> Callable[[Node, str], Node]:
    def change(parent: Node, key: str) -> Node:
        if not parent.is_list and key != "-":
            return parent.with_child(key, value or Node(None, None, unknown=operation.unknown))
        items = parent.elements()
        index = len(items) if key == "-" else int(key)
        items[index : index + (verb in ("remove", "replace"))] = [value] if value else []
        return parent.with_parts(items).blurred(operation.unknown)

    return change
