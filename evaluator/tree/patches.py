"""Strategic-merge and JSON patches over nodes. A patched value keeps the place of the patch that set it."""

from collections.abc import Callable

from .node import MISSING, Node, Removed, open_list, rewritten

# The lists of a pod that merge by a key, among those that the rules read.
_MERGE_KEYS = {
    "containers": "name",
    "initContainers": "name",
    "env": "name",
    "volumes": "name",
    "volumeMounts": "mountPath",
    "ports": "containerPort",
}
_REMOVED = "a patch removes it; take that out of the patch"


def strategic_merge(base: Node, patch: Node, keyed_lists: bool, field: str = "") -> Node:
    """A null removes its key. Without `keyed_lists`, as for a custom resource, lists are replaced."""
    if patch.raw is None:
        return Removed(MISSING, patch.place, unknown=patch.unknown)
    if patch.is_map:
        directive = patch.glance("$patch")
        if directive == "delete":
            return Removed(MISSING, patch.place, unknown=patch.unknown).sealed(_REMOVED)
        if directive == "replace" or not (base.is_map or base.unknown):
            is_open = base.raw is MISSING and base.place and not base.place.refusal
            # What a new map lacks is best added to the base, but a probe is only valid with its handler.
            is_open = is_open and not field.endswith("Probe")
            base = Node({}, base.place if is_open else patch.place)
        parts = base.as_parts()
        for key, value in patch.items():
            if not key.startswith("$"):
                parts[key] = strategic_merge(parts.get(key) or base.child(key), value, keyed_lists, key)
        return base.with_parts(parts)
    if patch.is_list and (base.is_list or _is_hidden(base)) and keyed_lists and field in _MERGE_KEYS:
        return _merge_list(base if base.is_list else open_list(base), patch, _MERGE_KEYS[field])
    return patch


def _is_hidden(node: Node) -> bool:
    return bool(node.unknown) and not node.present


def without_empty_values(node: Node, keyed_lists: bool) -> Node:
    """kustomize drops each `key:` without a value from what it patches. It keeps a null that is spelt out."""

    def dropped(null: Node) -> Node:
        if not null.place or not (keyed_lists or all(isinstance(key, str) for key in null.place.route)):
            return null
        span = null.place.span()
        return Removed(MISSING, null.place) if span and span.start == span.end else null

    return rewritten(node, lambda data: data is None, dropped)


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
        verb, route = operation.glance("op"), _pointer(operation.child("path").text)
        value = operation.child("value")
        if verb == "test":
            if _fails(_at(target, route), value):
                return with_unknown_content(target, "the test of a JSON patch fails, and the build with it")
            continue
        if verb in ("copy", "move"):
            origin = _pointer(operation.child("from").text)
            value = _at(target, origin)
            if verb == "move":
                target = _edit(target, origin, _removal(operation))
        target = _edit(target, route, _removal(operation) if verb == "remove" else _insertion(operation, value))
    return target


def with_unknown_content(node: Node, reason: str) -> Node:
    """An object of which only the metadata is still known."""
    return node.with_parts({key: value.blurred("" if key == "metadata" else reason) for key, value in node.items()})


def _fails(actual: Node, expected: Node) -> bool:
    return not actual.doubt() and not expected.doubt() and actual.plain() != expected.plain()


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
    if _is_hidden(node) and index is not None:
        return node
    if _is_hidden(node) and key == "-":
        node = open_list(node)
    # A list with `rest` holds only the items that a profile models, so positions in it mean nothing.
    if node.is_list and key != "-" and (node.rest or not _is_in_reach(index, node, may_append=not rest)):
        return node.blurred("a JSON patch changes it at a position that is not in view")
    if not rest:
        return change(node, key)
    if node.is_list and index is not None:
        items = node.elements()
        items[index] = _edit(items[index], rest, change)
        return node.with_parts(items)
    return node.with_child(key, _edit(node.child(key), rest, change))


def _is_in_reach(index: int | None, items: Node, may_append: bool) -> bool:
    length = len(items.elements())
    return index is not None and (index < length or (may_append and index == length))


def _removal(operation: Node) -> Callable[[Node, str], Node]:
    def remove(parent: Node, key: str) -> Node:
        if not parent.is_list:
            gone = Removed(MISSING, operation.child("path").place, unknown=operation.unknown)
            return parent.with_child(key, gone.sealed(_REMOVED))
        kept = [item for index, item in enumerate(parent.elements()) if index != _index(key)]
        return parent.with_parts(kept).blurred(operation.unknown)

    return remove


def _insertion(operation: Node, value: Node) -> Callable[[Node, str], Node]:
    def insert(parent: Node, key: str) -> Node:
        if not parent.is_list and key != "-":
            return parent.with_child(key, value)
        items = parent.elements()
        start = len(items) if key == "-" else int(key)
        end = start + 1 if operation.glance("op") == "replace" else start
        items[start:end] = [value]
        return parent.with_parts(items).blurred(operation.unknown)

    return insert
