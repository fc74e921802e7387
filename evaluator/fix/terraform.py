"""Edits to what Terraform evaluates. Each is made in the text that wrote the value, in whichever file that is."""

from __future__ import annotations

import re
from typing import Any

from ..files.tree import FileTree
from ..hcl.values import BARE, LINES, LIST, MAP, NULL, Decoded, Mark, Piece, Value, sliced
from ..namedtuples import NamedTuple
from ..patterns import regex
from ..rules.cure import Edit
from ..sources.terraform.written import Written
from ..syntax.document import Route, Source
from ..syntax.scalars import as_text
from . import hcltext
from .fragments import inline
from .sharing import check_addition, check_replacement
from .splice import Refused, Splice, nest, set_value

_PLAIN = regex(r"[\w./=+:-]+")
_NUMBER = regex(r"[0-9]+(?:\.[0-9]+)?")


class _Target(NamedTuple):
    path: str
    offset: int
    depth: int
    wrapping: tuple[str, ...] | None


class _Planned(NamedTuple):
    source: Source
    splice: Splice
    new: Any
    """The value, or all the keys that are added there."""
    depth: int = 0
    is_code: bool = False
    """Whether it is in Terraform's own syntax, and not in the text of a template."""


class TerraformDrafts:
    """All splices are worked out on the text as it was scanned, so the additions to one map are made as one."""

    def __init__(self, tree: FileTree) -> None:
        self._tree = tree
        self._planned: dict[_Target, _Planned] = {}

    def planned(self, edits: list[Edit]) -> dict[_Target, _Planned]:
        """Raises Refused."""
        new: dict[_Target, _Planned] = {}
        for edit in edits:
            document = edit.slot.place.document
            assert isinstance(document, Written)
            value, mark, rest = document.follow(edit.slot.place.route)
            where = (value.opening or mark) if value.kind in (MAP, LIST) else mark
            depth = len(edit.slot.place.route) - len(rest)
            key = _Target(self._tree.resolve(where.source.path), where.start, depth, document.wrapping)
            earlier = new.get(key) or self._planned.get(key)
            wanted = _wanted(edit, value, rest)
            new[key] = _plan(document, value, _merged(earlier.new, wanted) if earlier else wanted)._replace(depth=depth)
            if new[key].source.path != edit.slot.place.path:
                raise Refused("its text is put together from several files")
        return new

    def keep(self, planned: dict[_Target, _Planned]) -> None:
        self._planned |= planned

    def paths(self) -> set[str]:
        return {target.path for target in self._planned}

    def text(self, path: str) -> tuple[Source, str]:
        distinct = {each.splice: each for target, each in self._planned.items() if target.path == path}
        # Where a map and the last one in it end together, the inner addition comes first.
        ordered = sorted(distinct.values(), key=lambda each: (each.splice.start, -each.depth))
        source, text, position, in_code = ordered[0].source, "", 0, []
        line_end = "\r\n" if "\r\n" in source.text else "\n"
        for each in ordered:
            if each.splice.start >= position:
                text += source.text[position : each.splice.start]
                in_code += [len(text)] if each.is_code else []
                text += each.splice.text.replace("\n", line_end)
                position = each.splice.end
        return source, hcltext.aligned(text + source.text[position:], in_code)


def _wanted(edit: Edit, found: Value, rest: Route) -> Any:
    if not edit.adds:
        return nest(rest, edit.value)
    has_items = not rest and found.kind == LIST and found.data
    return [edit.value] if has_items else nest(rest, [*edit.slot.repeat, edit.value])


def _merged(one: Any, other: Any) -> Any:
    if isinstance(one, dict) and isinstance(other, dict):
        return {**one, **{key: _merged(one[key], value) if key in one else value for key, value in other.items()}}
    if isinstance(one, list) and isinstance(other, list):
        return [*one, *(each for each in other if each not in one)]
    if as_text(one) != as_text(other):
        raise Refused("another finding asks for another value in the same place; run fix again")
    return one


def _plan(document: Written, value: Value, new: Any) -> _Planned:
    if document.wrapping is not None:
        return _first_values(document, new)
    if not isinstance(new, dict | list) and value.pieces and (value.kind != NULL or not value.decoded):
        return _replacement(document, value, new)
    if value.kind != NULL and value.kind != (LIST if isinstance(new, list) else MAP):
        raise Refused("Terraform works the value out, and fix edits only literals")
    if value.opening:
        check_addition(document, value.opening, new)
        return _Planned(value.opening.source, hcltext.extended(value.opening, new), new, is_code=True)
    if value.decoded:
        return _in_yaml(value, value.decoded, new)
    raise Refused("the map that lacks it is not written out, or has a type that may not admit it")


def _first_values(document: Written, new: Any) -> _Planned:
    holder, keys = document.value, document.wrapping
    assert keys
    if holder.kind != MAP or not holder.opening or keys[0] in holder.data:
        raise Refused("the release's values are not written out, so there is nothing to add it to")
    addition = nest(keys, hcltext.Encoded(new))
    if not holder.is_block:
        check_addition(document, holder.opening, addition)
    splice = hcltext.extended(holder.opening, addition, holder.is_block)
    return _Planned(holder.opening.source, splice, new, is_code=True)


def _replacement(document: Written, value: Value, new: Any) -> _Planned:
    piece, text = value.pieces[0], as_text(new)
    if len(value.pieces) > 1 or piece.offset < 0 or not piece.mark:
        raise Refused("Terraform works the value out, and fix edits only literals")
    if not _PLAIN.fullmatch(text):
        raise Refused("the new value would have to be escaped")
    if value.decoded:
        # Refuses what is shared through an anchor.
        set_value(value.decoded.document, value.decoded.route, new)
    source, start, end = piece.mark.source, piece.offset, piece.offset + len(piece.text)
    is_retyped = piece.form == BARE and not _NUMBER.fullmatch(text) and text not in ("true", "false")
    check_replacement(document, Mark(source, start, end), is_retyped)
    if is_retyped:
        text = hcltext.literal(text)
    elif piece.form == LINES and source.text[start - 1 : start] not in ('"', "'"):
        text = inline(new, is_json=source.path.endswith(".json"))
    return _Planned(source, Splice(start, end, text), new, is_code=piece.form != LINES)


def _in_yaml(value: Value, decoded: Decoded, new: Any) -> _Planned:
    """Adds to a map or a list in a heredoc or a template, or fills in an empty key."""
    if isinstance(new, dict) and value.data:
        parts = [set_value(decoded.document, (*decoded.route, key), child) for key, child in new.items()]
    elif isinstance(new, list) and value.data:
        parts = [set_value(decoded.document, (*decoded.route, len(value.data)), item) for item in new]
    else:
        parts = [set_value(decoded.document, decoded.route, new)]
    splice = parts[0]._replace(text="".join(part.text for part in parts))
    candidates = [splice]
    # The end of a map may be inside a condition.
    if (
        value.kind == MAP
        and value.data
        and splice.text.startswith("\n")
        and (span := decoded.document.span_at(decoded.route))
    ):
        margin = " " * _indentation(splice.text, 1)
        candidates.append(Splice(span.start, span.start, f"{splice.text.lstrip()}\n{margin}"))
    for candidate in candidates:
        if planned := _in_source(decoded.string, candidate, new):
            return planned
    raise Refused("that part of the YAML is made by a function or under a condition, and fix edits only literals")


def _in_source(string: Value, splice: Splice, new: Any) -> _Planned | None:
    """The same splice in the file that wrote that part of the string."""
    is_at_end = splice.start == len(string.data)
    # At the very end no piece starts, so the last character stands in.
    start = splice.start - 1 if is_at_end else splice.start
    pieces: list[Piece] = list(sliced(string.pieces, start, max(splice.end, start + 1)))
    piece = pieces[0]
    if len(pieces) > 1 or piece.offset < 0 or piece.form != LINES or piece.doubt or not piece.mark:
        return None
    source, offset = piece.mark.source, piece.offset + 1 if is_at_end else piece.offset
    if re.search(r"[$%]\{", splice.text) or _is_in_directive(source.text, offset):
        return None
    shift = _indentation(source.text, offset) - _indentation(string.data, splice.start)
    text = (
        splice.text.replace("\n", "\n" + " " * shift) if shift >= 0 else splice.text.replace("\n" + " " * -shift, "\n")
    )
    return _Planned(source, Splice(offset, offset + splice.end - splice.start, text), new)


def _is_in_directive(text: str, offset: int) -> bool:
    """What is added there would be absent, or repeated, with other inputs."""
    return sum(-1 if word.startswith("end") else 1 for word in re.findall(r"%\{~?\s*(if|for|end)", text[:offset])) > 0


def _indentation(text: str, offset: int) -> int:
    line = text[text.rfind("\n", 0, offset) + 1 : offset + 200]
    return len(line) - len(line.lstrip(" "))
