"""A value with its origin and place. Absent and unknown values are nodes too, so routes can always be followed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ..syntax.document import Document, Place, Route, Source, dotted
from ..syntax.file import parse_despite_actions
from ..syntax.scalars import as_text
from ..syntax.templates import HIDDEN, placeholder

MISSING: Any = type("Missing", (), {"__repr__": lambda self: "MISSING", "__bool__": lambda self: False})()

# Where a value comes from: the user's files, or the defaults of a chart, a remote base, the program or Kubernetes.
WRITTEN = "written"
CHART = "chart"
BASE = "base"
BINARY = "binary"
KUBERNETES = "kubernetes"

_N = TypeVar("_N", bound="Node")
_new = object.__new__


class Node:
    """`raw` is the data as read. A node that was assembled or patched has `parts` instead, and an empty `raw`."""

    __slots__ = ("_above", "_route", "origin", "parts", "raw", "rest", "unknown")

    def __init__(self, raw: Any = MISSING, place: Place | None = None, origin: str = WRITTEN, unknown: str = ""):
        self.raw = raw
        self._above = place
        self._route: Route = ()
        """From the place above to its own. Most nodes are only passed through, and never asked where they are."""
        self.origin = origin
        self.unknown = unknown or (placeholder(raw) if type(raw) is str else "")
        """Why the final value is not known. `raw` may still hint at it."""
        self.rest = ""
        """Why the keys that this map lacks are not known to be absent."""
        self.parts: dict[str, Node] | list[Node] | None = None

    @property
    def place(self) -> Place | None:
        """Where it is written, or would be. None if the user has no way to set it."""
        if self._route:
            self._above, self._route = self._above and self._above.below(self._route), ()
        return self._above

    @place.setter
    def place(self, place: Place | None) -> None:
        self._above, self._route = place, ()

    @property
    def vicinity(self) -> Place | None:
        """Some place in its document, for when only the file matters. Quicker than its own."""
        return self._above

    def child(self, key: str | int) -> Node:
        parts, raw, above, unknown = self.parts, self.raw, self._above, self.unknown
        if parts is not None:
            is_a_part = key in parts if type(parts) is dict else type(key) is int and key < len(parts)
            if is_a_part:
                part: Node = parts[key]  # type: ignore[index]
                return part.blurred(unknown) if unknown else part
        if type(raw) is dict and type(key) is str:
            raw = raw.get(key, MISSING)
            if raw is MISSING:
                unknown = unknown or self.rest
        elif type(raw) is list and type(key) is int:
            raw = raw[key] if key < len(raw) else MISSING
            # An item of a chart's default list cannot be set by itself.
            above = None if self.origin == CHART else above
        elif raw is not MISSING:
            raw, unknown = MISSING, self.misfit(list if type(key) is int else dict)
        # The hottest call of a scan, so it does without the constructor.
        child = _new(Node)
        child.raw, child.parts, child.rest = raw, None, ""
        child._above, child._route, child.origin = above, self._route + (key,), self.origin
        child.unknown = unknown or (placeholder(raw) if type(raw) is str else "")
        return child

    def get(self, *route: str | int) -> Node:
        node = self
        for key in route:
            node = node.child(key)
        return node

    def glance(self, *route: str) -> Any:
        """The data at a route, or None. Much quicker than get(), for when neither its place nor its doubt matters."""
        if not self.is_as_read:
            return self.child(route[0]).glance(*route[1:]) if route else self.plain()
        data = self.raw
        for key in route:
            data = data.get(key) if type(data) is dict else None
        return None if data is MISSING else data

    def misfit(self, expected: type) -> str:
        """Why this is no use as a map or a list; empty if it is one, or absent."""
        if self.unknown or not self.present or type(self.raw) is expected:
            return self.unknown
        name = dotted(self.place.route[-1:]) if self.place else ""
        return f"{name or 'a value'} is not a {'map' if expected is dict else 'list'}"

    @property
    def present(self) -> bool:
        return self.raw is not MISSING and self.raw is not None

    @property
    def is_map(self) -> bool:
        return type(self.raw) is dict

    @property
    def is_list(self) -> bool:
        return type(self.raw) is list

    @property
    def text(self) -> str:
        """A scalar as text; empty for anything else."""
        raw = self.raw
        if type(raw) is str:
            return raw
        return "" if raw is MISSING or type(raw) is dict or type(raw) is list else as_text(raw)

    @property
    def truthy(self) -> bool:
        """As a Go template's `if` sees it."""
        return bool(self.names() if self.is_map else self.parts or self.raw)

    @property
    def is_as_read(self) -> bool:
        """Whether `raw` is all there is to it."""
        return self.parts is None

    def names(self) -> list[str]:
        if type(self.parts) is dict:
            return [name for name, part in self.parts.items() if type(part) is not Removed or part.unknown]
        return list(self.raw) if type(self.raw) is dict else []

    def as_parts(self) -> dict[str, Node]:
        """Like items(), but with the removed keys too."""
        if type(self.parts) is dict and not self.unknown:
            return self.parts.copy()
        if type(self.parts) is dict:
            return {name: part.blurred(self.unknown) for name, part in self.parts.items()}
        return {name: self.child(name) for name in self.names()}

    def items(self) -> Iterator[tuple[str, Node]]:
        return ((key, self.child(key)) for key in self.names())

    def elements(self) -> list[Node]:
        if type(self.raw) is not list:
            return []
        return [self.child(index) for index in range(len(self.raw if self.parts is None else self.parts))]

    def plain(self) -> Any:
        """The data, which the caller must not change."""
        if self.is_as_read:
            return None if self.raw is MISSING else self.raw
        if type(self.parts) is dict:
            return {name: self.parts[name].plain() for name in self.names()}
        if self.is_map:
            return {key: child.plain() for key, child in self.items()}
        return [element.plain() for element in self.elements()]

    def doubt(self) -> str:
        """Why some part of this is not known; empty if all of it is."""
        if self.unknown or self.rest:
            return self.unknown or self.rest
        if self.is_as_read and not _holds(self.raw, _is_a_placeholder):
            return ""
        children = [child for _, child in self.items()] or self.elements()
        return next(filter(None, (child.doubt() for child in children)), "")

    def blurred(self: _N, reason: str) -> _N:
        """The same node, with everything in it unknown."""
        if not reason or self.unknown:
            return self
        node = self._copy()
        node.unknown = reason
        return node

    def at(self: _N, place: Place | None) -> _N:
        node = self._copy()
        node.place = place
        return node

    def as_string(self: _N) -> _N:
        """The same node, in a place that takes nothing but a string."""
        return self.at(self.place and self.place._replace(holds_text=True))

    def sealed(self: _N, reason: str) -> _N:
        """The same node, in a place where it is reported but never edited."""
        return self.at(self.place and self.place._replace(refusal=reason))

    def _copy(self: _N) -> _N:
        node = _new(type(self))
        node._above, node._route, node.origin = self._above, self._route, self.origin
        node.raw, node.parts = self.raw, self.parts
        node.unknown, node.rest = self.unknown, self.rest
        if type(self) is not Node:
            for name in self.__slots__:
                setattr(node, name, getattr(self, name))
        return node

    def with_parts(self, parts: dict[str, Node] | list[Node]) -> Node:
        node = self._copy()
        node.raw, node.parts = type(parts)(), parts
        if self.unknown and isinstance(parts, dict):
            node.unknown, node.rest = "", self.unknown
        return node

    def with_child(self, key: str, child: Node) -> Node:
        return self.with_parts({**self.as_parts(), key: child})

    def with_value(self, route: tuple[str, ...], value: Node) -> Node:
        return self.with_child(route[0], self.child(route[0]).with_value(route[1:], value)) if route else value


class Removed(Node):
    """The place where a key was taken out of a map."""

    __slots__ = ()


class Embedding(Node):
    """A string of YAML whose documents have been read already."""

    __slots__ = ("documents",)
    documents: list[Node]


def root(document: Document) -> Node:
    return Node(document.data, Place(document))


def unseen(reason: str, place: Place | None = None) -> Node:
    return Node(MISSING, place, WRITTEN, reason)


def assembled(parts: dict[str, Node] | list[Node], place: Place | None = None, rest: str = "") -> Node:
    node = Node(type(parts)(), place, CHART)
    node.parts, node.rest = parts, rest
    return node


def open_list(hidden: Node) -> Node:
    """An unknown list in a form that items can be added to. Its one item stands for all that it may hold."""
    return assembled([unseen(hidden.unknown)], None, hidden.unknown)


def rewritten(node: Node, picks: Callable[[Any], bool], change: Callable[[Node], Node]) -> Node:
    """The node with each scalar changed whose data `picks` accepts. What holds none is shared, not copied."""
    if type(node.raw) not in (dict, list):
        return change(node) if node.raw is not MISSING and picks(node.raw) else node
    if node.is_as_read and not _holds(node.raw, picks):
        return node
    if node.is_map:
        return node.with_parts({key: rewritten(child, picks, change) for key, child in node.as_parts().items()})
    return node.with_parts([rewritten(child, picks, change) for child in node.elements()])


def _is_a_placeholder(data: Any) -> bool:
    return type(data) is str and bool(placeholder(data))


def _holds(data: Any, picks: Callable[[Any], bool]) -> bool:
    values = [data]
    # The list grows while it is gone through.
    for value in values:
        if type(value) is dict:
            values += value.values()
        elif type(value) is list:
            values += value
        elif picks(value):
            return True
    return False


def embedded(string: Node) -> list[Node]:
    """The documents of YAML that is held in a string."""
    if not isinstance(string.raw, str) or string.place is None:
        return [string] if string.present or string.unknown else []
    if string.unknown and string.unknown != placeholder(string.raw):
        return [unseen(string.unknown, string.place)]
    if isinstance(string, Embedding):
        return string.documents
    stream = parse_despite_actions(Source(string.place.path, string.raw, host=string.place))
    if stream.errors or f"#{HIDDEN}" in stream.source.clean:
        return [unseen(string.unknown or "the string is not valid YAML", string.place)]
    return [root(document) for document in stream.documents]
