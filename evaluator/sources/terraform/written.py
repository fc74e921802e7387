"""Terraform's values as nodes. One tree of values may have been written in many files."""

from __future__ import annotations

from typing import TYPE_CHECKING
from zlib import crc32

from ...hcl.decoders import documents_in
from ...hcl.values import HOLE, LIST, MAP, NULL, STRING, UNKNOWN, Failure, Mark, Value, doubt_in, plain
from ...syntax.document import Document, Location, Place, Route
from ...syntax.spans import Span
from ...tree.node import Embedding, Node, unseen

if TYPE_CHECKING:
    from .context import Context

_HOLDS_YAML = ("values", "valuesContent")


class Written(Document):
    """A document that is in no one file. Each route leads to the text that wrote what is there."""

    __slots__ = ("_mark", "context", "top", "value", "wrapping")
    is_evaluated = True

    def __init__(self, value: Value, top: Route, context: Context, part: str = "") -> None:
        """`top` is the route at which the value is, and `part` says which of the instance's documents this is."""
        mark = value.mark or context.instance.block.heading
        address = f"{context.instance.address} {context.site.destination} {part}"
        # The index tells it from its neighbours, and stays the same when `fix` moves lines.
        super().__init__(mark.source, crc32(address.encode(errors="replace")), mark.start, mark.end, None)
        self.value = value
        self.top = top
        self.context = context
        self.wrapping: tuple[str, ...] | None = None
        """If there are no values yet: the keys, from `value`, of the list that would hold them."""
        self._mark = mark

    def follow(self, route: Route) -> tuple[Value, Mark, Route]:
        """The deepest value of the route that exists, where it is written, and the keys that are left."""
        value, mark, rest = self.value, self._mark, route[len(self.top) :]
        while rest and self.wrapping is None:
            key = rest[0]
            is_item = value.kind == LIST and isinstance(key, int) and key < len(value.data)
            if not is_item and not (value.kind == MAP and key in value.data):
                break
            value, rest = value.data[key], rest[1:]
            mark = value.mark or mark
        return value, mark, rest

    def path_at(self, route: Route) -> str:
        return self.follow(route)[1].source.path

    def span_at(self, route: Route) -> Span | None:
        _, mark, rest = self.follow(route)
        return None if rest else Span(mark.start, mark.end)

    def locate(self, route: Route) -> Location:
        source, start, end = self.follow(route)[1]
        return source.locate(start, None if "\n" in source.text[start:end] else end)


def node_of(value: Value, place: Place, with_embedded: bool = False) -> Node:
    if value.kind == UNKNOWN:
        return _one_of(list(value.options), value.doubt, place)
    if value.kind == STRING:
        return Node(value.data.replace(HOLE, "${...}"), place, unknown=value.doubt)
    if not with_embedded and not doubt_in(value):
        return Node(plain(value), place)
    if value.kind == LIST:
        items = [node_of(item, place.child(index), with_embedded) for index, item in enumerate(value.data)]
        return Node([], place).with_parts(items).blurred(value.open_end)
    if value.kind != MAP:
        return Node(value.data, place)
    parts = {key: node_of(child, place.child(key), with_embedded) for key, child in value.data.items()}
    for key in _HOLDS_YAML if with_embedded else ():
        if value.get(key).kind == STRING:
            parts[key] = _embedding(value.get(key), place.child(key))
    node = Node({}, place).with_parts(parts)
    node.rest = value.doubt
    return node


def _one_of(options: list[Value], reason: str, place: Place) -> Node:
    """If it can only be one of some maps, the keys that none of them has are known to be absent."""
    present = [each for each in options if each.kind != NULL]
    if not present or any(each.kind != MAP or each.doubt for each in present):
        return unseen(reason, place)
    keys = dict.fromkeys(key for each in present for key in each.data)
    parts = {
        key: _one_of([each.data[key] for each in present if key in each.data], reason, place.child(key)) for key in keys
    }
    return Node({}, place).with_parts(parts)


def _embedding(text: Value, place: Place) -> Embedding:
    assert isinstance(place.document, Written)
    node = Embedding(text.data.replace(HOLE, "${...}"), place)
    node.documents = layers_in(text, place.document.context, str(place.route))
    return node


def layers_in(text: Value, context: Context, part: str) -> list[Node]:
    """The documents in a string of YAML, which may be unknown or one of several."""

    def placed(value: Value, number: int = 0) -> Node:
        return node_of(value, Place(Written(value, (), context, f"{part} {number}")))

    try:
        if text.kind != UNKNOWN:
            return [placed(each, number) for number, each in enumerate(_documents(text))]
        possible = [document for option in text.options for document in _documents(option)]
        return [placed(text._replace(options=tuple(possible)))] if possible or not text.options else []
    except Failure as failure:
        return [placed(text._replace(kind=UNKNOWN, doubt=str(failure), options=()))]


def _documents(text: Value) -> list[Value]:
    if text.kind == UNKNOWN and text.options:
        return [document for option in text.options for document in _documents(option)]
    if text.kind not in (STRING, NULL):
        raise Failure(text.doubt or f"a {text.kind} is given where Helm's values are a string")
    return [each for each in documents_in(text) if each.kind != NULL] if text.data else []
