"""From text to blocks and templates. An expression is only built when something needs it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from ..syntax.document import Source
from .builder import Builder
from .expr import Expr
from .grammar import parts_of, syntax_tree
from .values import (
    LINES,
    Mark,
    Piece,
    string,
)

_END = "OPVITALS_END_OF_TEMPLATE"


class Attribute:
    def __init__(self, node: Node, builder: Builder) -> None:
        self._node = node
        self._builder = builder
        self.mark = builder.mark(node)

    @cached_property
    def expression(self) -> Expr:
        return self._builder.expression(parts_of(self._node)[-1], self.mark.start)


class Block:
    """A whole file is a block without a type."""

    def __init__(self, node: Node, builder: Builder) -> None:
        self._builder = builder
        self._parts = parts_of(node)
        self._words = [each for each in self._parts if each.type in ("identifier", "string_lit")]
        words = [builder.text(each).strip('"') for each in self._words]
        self.type, self.labels = "".join(words[:1]), tuple(words[1:])
        self.mark = builder.mark(node)

    @property
    def heading(self) -> Mark:
        return self.mark._replace(end=self._builder.mark(self._words[-1]).end)

    @property
    def braces(self) -> Mark:
        return self.mark._replace(start=self.mark.source.text.index("{", self.heading.end))

    def _members(self, kind: str) -> Iterator[Node]:
        return (each for body in self._parts if body.type == "body" for each in body.children if each.type == kind)

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        builder = self._builder
        return {builder.text(each.children[0]): Attribute(each, builder) for each in self._members("attribute")}

    @cached_property
    def blocks(self) -> list[Block]:
        return [Block(each, self._builder) for each in self._members("block")]

    @cached_property
    def by_heading(self) -> dict[tuple[str, ...], list[Block]]:
        """Its blocks, by their type and labels."""
        found: dict[tuple[str, ...], list[Block]] = {}
        for each in self.blocks:
            found.setdefault((each.type, *each.labels), []).append(each)
        return found


def parse_file(source: Source) -> Block:
    """Raises Unreadable."""
    builder = Builder(source)
    return Block(syntax_tree(source.text), builder)


def parse_template(source: Source) -> Expr:
    """Raises Unreadable."""
    whole = Mark(source, 0, len(source.text))
    if "${" not in source.text and "%{" not in source.text:
        return Expr("literal", whole, value=string([Piece(source.text, whole, 0)], whole))
    # The grammar knows templates only as parts of a file.
    prefix = f"a=<<{_END}\n"
    builder = Builder(source, len(prefix))
    node = syntax_tree(f"{prefix}{source.text}\n{_END}\n", len(prefix))
    while node.type != "heredoc_template":
        node = parts_of(node)[-1]
    return builder.template(node, 0, len(source.text), LINES, whole)
