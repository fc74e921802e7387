"""From text to blocks and expressions, with tree-sitter. An expression is only built when something needs it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

import tree_sitter_hcl
from tree_sitter import Language, Node, Parser

from ..errors import Unreadable
from ..patterns import regex
from ..syntax.document import Source
from .literals import literal_pieces, without_margin
from .values import (
    BARE,
    BOOL,
    LINES,
    NULL,
    NUMBER,
    QUOTED,
    Failure,
    Mark,
    Piece,
    Value,
    number_of,
    scalar,
    string,
    unknown,
)

_STEPS = ("get_attr", "index", "splat")
_DIRECTIVES = ("template_interpolation", "template_directive", "template_if", "template_for")
_TAGS = ("template_if_intro", "template_else_intro", "template_if_end", "template_for_start", "template_for_end")
_END = "OPVITALS_END_OF_TEMPLATE"
# The parser takes up to 600 bytes of memory for each character.
_MOST_TEXT = 1_000_000
_SIGNS = regex(r"(?<![$%])[$%]{2,}\{")
# Valid text that the grammar trips over, and what it is shown instead.
_STUMBLES: tuple[tuple[re.Pattern[str], Callable[[re.Match[str]], str]], ...] = (
    # 1e3
    (regex(r"(?<![\w.])[0-9]+[eE][-+]?[0-9]+"), lambda number: "0" * len(number[0])),
    # A heredoc's line that starts with its marker and goes on with a tag.
    (regex(r"(?m)^[ \t]*\w+(?=[ \t]*[$%]\{)"), lambda start: "." * len(start[0])),
    # In an object, a name at the end of a line and then `(key) =`, which looks like a call.
    (regex(r"(?<=\w)\r?\n[ \t]+(?=\(.{1,200}\) *=[^=>])"), lambda gap: f"{gap[0][:-1]},"),
)


class Expr(NamedTuple):
    kind: str
    """The method of Evaluator that gives its value, or a step of a traversal: `attribute`, `index` or `splat`."""
    mark: Mark
    parts: tuple[Expr, ...] = ()
    names: tuple[str, ...] = ()
    """Its operator, function or attribute, or the names that it binds."""
    value: Value | None = None
    has_ellipsis: bool = False
    opening: int = 0
    """Of an object or a tuple: where its bracket is."""


class Attribute:
    def __init__(self, node: Node, builder: _Builder) -> None:
        self._node = node
        self._builder = builder
        self.mark = builder.mark(node)

    @cached_property
    def expression(self) -> Expr:
        return self._builder.expression(_parts(self._node)[-1], self.mark.start)


class Block:
    """A whole file is a block without a type."""

    def __init__(self, node: Node, builder: _Builder) -> None:
        self._builder = builder
        self._parts = _parts(node)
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
    builder = _Builder(source, 0)
    return Block(builder.tree(source.text), builder)


def parse_template(source: Source) -> Expr:
    """Raises Unreadable."""
    whole = Mark(source, 0, len(source.text))
    if "${" not in source.text and "%{" not in source.text:
        return Expr("literal", whole, value=string([Piece(source.text, whole, 0)], whole))
    # The grammar knows templates only as parts of a file.
    prefix = f"a=<<{_END}\n"
    builder = _Builder(source, len(prefix))
    node = builder.tree(f"{prefix}{source.text}\n{_END}\n")
    while node.type != "heredoc_template":
        node = _parts(node)[-1]
    return builder.template(node, 0, len(source.text), LINES, whole)


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_hcl.language()))


def _without_escape(signs: re.Match[str]) -> str:
    """The grammar misreads a `$` or a `%` before a tag or an escape."""
    text = signs[0]
    return "." * len(text) if text[-3] == text[-2] else text[-2:].rjust(len(text), ".")


def _parts(node: Node) -> list[Node]:
    return [child for child in node.children if child.type != "comment"]


def _first_error(node: Node) -> Node:
    while faulty := next((child for child in node.children if child.has_error or child.is_missing), None):
        node = faulty
    return node


class _Builder:
    def __init__(self, source: Source, shift: int) -> None:
        self._source = source
        self._shift = shift

    def tree(self, text: str) -> Node:
        if len(text) > _MOST_TEXT:
            raise Unreadable(f"it is longer than {_MOST_TEXT:,} characters")
        # With one byte for each character, tree-sitter's offsets are those of the text.
        shown = _SIGNS.sub(_without_escape, text if text.isascii() else re.sub(r"[^\0-\x7f]", "x", text))
        root = _parser().parse(shown.encode()).root_node
        for pattern, mask in _STUMBLES:
            if root.has_error and pattern.search(shown):
                shown = pattern.sub(mask, shown)
                root = _parser().parse(shown.encode()).root_node
        if root.has_error:
            error = _first_error(root)
            cause = f"{error.type} is missing" if error.is_missing else "Terraform's syntax does not allow this"
            raise Unreadable(cause, max(self.mark(error).start, 0), is_syntax=True)
        return root

    def mark(self, node: Node, start: int | None = None) -> Mark:
        return Mark(
            self._source, node.start_byte - self._shift if start is None else start, node.end_byte - self._shift
        )

    def text(self, node: Node) -> str:
        return self._source.text[node.start_byte - self._shift : node.end_byte - self._shift]

    def expression(self, node: Node, key: int | None = None) -> Expr:
        """`key` is where the key starts whose value this is."""
        kind, parts, mark = node.type, _parts(node), self.mark(node, key)
        if kind in ("numeric_lit", "bool_lit", "null_lit"):
            return Expr("literal", mark, value=self._bare(node, mark))
        if kind in ("string_lit", "quoted_template"):
            return self.template(node, self.mark(node).start + 1, mark.end - 1, QUOTED, mark)
        if kind == "heredoc_template":
            return self._heredoc(node, mark)
        if kind == "variable_expr":
            return Expr("traversal", mark, names=(self.text(node),))
        if kind == "function_call":
            arguments = [each for part in parts if part.type == "function_arguments" for each in _parts(part)]
            name, is_spread = self.text(parts[0]), any(each.type == "ellipsis" for each in arguments)
            return Expr("call", mark, self._expressions(arguments), (name,), has_ellipsis=is_spread)
        if kind == "tuple":
            return Expr("tuple", mark, self._expressions(parts), opening=self.mark(node).start)
        if kind == "object":
            entries = (each for part in parts if part.type == "object_elem" for each in self._entry(part))
            return Expr("object", mark, tuple(entries), opening=self.mark(node).start)
        if kind in ("for_tuple_expr", "for_object_expr"):
            return self._for(parts, mark)
        if kind == "conditional":
            condition, then, otherwise = self._expressions(parts)
            return _conditional(condition, then, otherwise, mark, _is_conditional(parts[0]))
        if kind == "unary_operation":
            return Expr("unary", mark, (self._term(parts[1:]),), (parts[0].type,))
        if kind == "binary_operation":
            at = next(index for index, part in enumerate(parts) if not part.is_named and part.type not in "()")
            return Expr("binary", mark, (self._term(parts[:at]), self._term(parts[at + 1 :])), (parts[at].type,))
        return self._term(parts, key)

    def _expressions(self, nodes: list[Node]) -> tuple[Expr, ...]:
        return tuple(self.expression(node) for node in nodes if node.type == "expression")

    def _term(self, nodes: list[Node], key: int | None = None) -> Expr:
        """The grammar gives `(a).b[0]` as a flat row."""
        first, *rest = (node for node in nodes if node.is_named)
        if not rest:
            return self.expression(first, key)
        base, steps = self.expression(first), tuple(map(self._step, rest))
        mark = self.mark(nodes[-1], self.mark(nodes[0]).start if key is None else key)
        if first.type == "variable_expr":
            return Expr("traversal", mark, steps, base.names)
        return Expr("traversal", mark, (base, *steps))

    def _step(self, node: Node) -> Expr:
        mark, inner = self.mark(node), _parts(node)[-1]
        if node.type == "get_attr":
            return Expr("attribute", mark, names=(self.text(inner),))
        if inner.type == "legacy_index":
            return Expr("index", mark, (Expr("literal", mark, value=scalar(int(self.text(inner)[1:20]), mark)),))
        if inner.type == "new_index":
            return Expr("index", mark, self._expressions(_parts(inner)))
        steps = tuple(self._step(each) for each in inner.children if each.type in _STEPS)
        return Expr("splat", mark, steps, (inner.type,))

    def _bare(self, node: Node, mark: Mark) -> Value:
        text = self.text(node)
        pieces = (Piece(text, mark, self.mark(node).start, BARE),)
        if node.type != "numeric_lit":
            return Value(NULL, None, mark, pieces) if text == "null" else Value(BOOL, text == "true", mark, pieces)
        try:
            return Value(NUMBER, number_of(scalar(text)), mark, pieces)
        except Failure:
            return unknown(f"{text[:20]} is not a number that can be read", mark)

    def _entry(self, node: Node) -> tuple[Expr, Expr]:
        key, *_, value = _parts(node)
        mark = self.mark(key)
        is_word = [each.type for each in key.children] == ["variable_expr"] or self.text(key) == "null"
        name = Expr("literal", mark, value=scalar(self.text(key), mark)) if is_word else self.expression(key)
        return name, self.expression(value, mark.start)

    def _loop(self, intro: Node) -> tuple[tuple[str, ...], Expr]:
        names = tuple(self.text(each) for each in intro.children if each.type == "identifier")
        return names, self._expressions(intro.children)[0]

    def _for(self, parts: list[Node], mark: Mark) -> Expr:
        """Its parts are the collection, the condition, perhaps the key, and the value."""
        names, collection = self._loop(next(part for part in parts if part.type == "for_intro"))
        conditions = [self._expressions(part.children)[0] for part in parts if part.type == "for_cond"]
        condition = conditions[0] if conditions else Expr("literal", mark, value=scalar(True))
        groups = any(part.type == "ellipsis" for part in parts)
        return Expr("loop", mark, (collection, condition, *self._expressions(parts)), names, has_ellipsis=groups)

    def _heredoc(self, node: Node, mark: Mark) -> Expr:
        text = self._source.text
        opening, closing = (self.mark(each) for each in node.children if each.type == "heredoc_identifier")
        start, end = text.find("\n", opening.end) + 1, text.rfind("\n", 0, closing.end) + 1
        return self.template(node, start, end, LINES, mark, is_flush=self.text(node).startswith("<<-"))

    def template(self, node: Node, start: int, end: int, form: str, mark: Mark, is_flush: bool = False) -> Expr:
        """The grammar's literals leave out white space, so the text is what lies between the tags."""
        tags = list(_tags(node))
        edges = [start, *(edge for tag in tags for edge in self.mark(tag)[1:]), end]
        texts = [self.text(tag) for tag in tags]
        strips = [False, *(sign == "~" for text in texts for sign in (text[2], text[-2])), False]
        runs = [
            literal_pieces(Mark(self._source, *edges[at : at + 2]), form, *strips[at : at + 2])
            for at in range(0, len(edges), 2)
        ]
        if not tags and form == QUOTED:
            pieces = [piece._replace(mark=mark) for piece in runs[0]]
            return Expr("literal", mark, value=string(pieces, mark))
        if len(tags) == 1 and edges[0] == edges[1] and edges[2] == edges[3]:
            return self._expressions(tags[0].children)[0]
        rest = iter(zip(without_margin(runs) if is_flush else runs, [*tags, None], strict=True))
        return self._until_end(rest, mark)[0]

    def _until_end(self, rest: Iterator[tuple[list[Piece], Node | None]], mark: Mark) -> tuple[Expr, str]:
        """A template, and the kind of tag that ends it."""
        parts = []
        for pieces, tag in rest:
            parts.append(Expr("literal", mark, value=string(pieces, mark)))
            if tag is None or tag.type.endswith(("_end", "_else_intro")):
                return Expr("template", mark, tuple(parts)), tag.type if tag else ""
            if tag.type == "template_interpolation":
                parts += self._expressions(tag.children)
            elif tag.type == "template_for_start":
                names, collection = self._loop(tag)
                parts.append(Expr("repeat", self.mark(tag), (collection, self._until_end(rest, mark)[0]), names))
            else:
                then, ending = self._until_end(rest, mark)
                otherwise = self._until_end(rest, mark)[0] if "else" in ending else Expr("template", mark)
                parts.append(Expr("branch", self.mark(tag), (*self._expressions(tag.children), then, otherwise)))
        return Expr("template", mark, tuple(parts)), ""


def _tags(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.type == "template_interpolation" or child.type in _TAGS:
            yield child
        elif child.type in _DIRECTIVES:
            yield from _tags(child)


def _is_conditional(node: Node) -> bool:
    return [each.type for each in _parts(node)] == ["conditional"]


def _conditional(condition: Expr, then: Expr, otherwise: Expr, mark: Mark, is_chain: bool) -> Expr:
    """The grammar groups `a ? b : c ? d : e` from the left, and Terraform from the right."""
    if not is_chain:
        return Expr("conditional", mark, (condition, then, otherwise))
    first, second, last = condition.parts
    rest = _conditional(last, then, otherwise, mark, last.kind == "conditional" and last.names == ("chained",))
    return Expr("conditional", mark, (first, second, rest._replace(names=("chained",))))
