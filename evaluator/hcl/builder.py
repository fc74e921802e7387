"""From tree-sitter's nodes to expressions."""

from collections.abc import Iterator

from tree_sitter import Node

from ..syntax.document import Source
from .expr import Expr
from .grammar import parts_of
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


class Builder:
    def __init__(self, source: Source, shift: int = 0) -> None:
        """`shift` is how much the parser was shown before the source's own text."""
        self._source = source
        self._shift = shift

    def mark(self, node: Node, start: int | None = None) -> Mark:
        start = node.start_byte - self._shift if start is None else start
        return Mark(self._source, start, node.end_byte - self._shift)

    def text(self, node: Node) -> str:
        return self._source.text[node.start_byte - self._shift : node.end_byte - self._shift]

    def expression(self, node: Node, key: int | None = None) -> Expr:
        """`key` is where the key starts whose value this is."""
        kind, parts, mark = node.type, parts_of(node), self.mark(node, key)
        if kind in ("numeric_lit", "bool_lit", "null_lit"):
            return Expr("literal", mark, value=self._bare(node, mark))
        if kind in ("string_lit", "quoted_template"):
            return self.template(node, self.mark(node).start + 1, mark.end - 1, QUOTED, mark)
        if kind == "heredoc_template":
            return self._heredoc(node, mark)
        if kind == "variable_expr":
            return Expr("traversal", mark, names=(self.text(node),))
        if kind == "function_call":
            arguments = [each for part in parts if part.type == "function_arguments" for each in parts_of(part)]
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
        mark, inner = self.mark(node), parts_of(node)[-1]
        if node.type == "get_attr":
            return Expr("attribute", mark, names=(self.text(inner),))
        if inner.type == "legacy_index":
            return Expr("index", mark, (Expr("literal", mark, value=scalar(int(self.text(inner)[1:20]), mark)),))
        if inner.type == "new_index":
            return Expr("index", mark, self._expressions(parts_of(inner)))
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
        key, *_, value = parts_of(node)
        mark = self.mark(key)
        is_word = [each.type for each in key.children] == ["variable_expr"] or self.text(key) == "null"
        name = Expr("literal", mark, value=scalar(self.text(key), mark)) if is_word else self.expression(key)
        return name, self.expression(value, mark.start)

    def _loop(self, intro: Node) -> tuple[tuple[str, ...], Expr]:
        names = tuple(self.text(each) for each in intro.children if each.type == "identifier")
        return names, self._expressions(intro.children)[0]

    def _for(self, parts: list[Node], mark: Mark) -> Expr:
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
        runs, position, strips_start = [], start, False
        for tag in tags:
            # A tag that starts as `${~` or ends as `~}` strips the text on that side.
            place, text = self.mark(tag), self.text(tag)
            runs.append(literal_pieces(Mark(self._source, position, place.start), form, strips_start, text[2] == "~"))
            position, strips_start = place.end, text[-2] == "~"
        runs.append(literal_pieces(Mark(self._source, position, end), form, strips_start, False))
        if not tags and form == QUOTED:
            pieces = [piece._replace(mark=mark) for piece in runs[0]]
            return Expr("literal", mark, value=string(pieces, mark))
        # "${a}" is the value of a, whatever its type.
        if len(tags) == 1 and self.mark(tags[0]) == Mark(self._source, start, end):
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
    return [each.type for each in parts_of(node)] == ["conditional"]


def _conditional(condition: Expr, then: Expr, otherwise: Expr, mark: Mark, is_chain: bool) -> Expr:
    """The grammar groups `a ? b : c ? d : e` from the left, and Terraform from the right."""
    if not is_chain:
        return Expr("conditional", mark, (condition, then, otherwise))
    first, second, last = condition.parts
    rest = _conditional(last, then, otherwise, mark, last.kind == "conditional" and last.names == ("chained",))
    return Expr("conditional", mark, (first, second, rest._replace(names=("chained",))))
