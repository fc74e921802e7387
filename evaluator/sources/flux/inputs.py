"""Fills a ResourceSet's `<< >>` templates. Inputs and simple conditions are worked out, and the rest is unknown."""

import re
from typing import Any

from ...namedtuples import NamedTuple
from ...patterns import regex
from ...syntax.document import Source
from ...syntax.noise import blank
from ...syntax.scalars import resolve
from ...syntax.stream import parse
from ...tree.node import Embedding, Node, rewritten, root, unseen

_ACTION = regex(r"<<-?\s*((?:(?!<<).){1,500}?)\s*-?>>")
_COMMENT = regex(r"<<-? */\*.{0,5000}?\*/ *-?>>", re.S)
_TERM = r"""(?:inputs(?:\.\w+)+|"[^"\\]*"|true|false|-?\d+)"""
_PIPELINE = regex(rf"({_TERM})((?:\s*\|\s*(?:quote|squote|int|toString|default\s+{_TERM}))*)")
_STAGE = regex(rf"\|\s*(\w+)\s*({_TERM})?")
_COMPARISON = regex(rf"(eq|ne)\s+({_TERM})\s+({_TERM})")
_KEY = regex(r"""["']?([^\s"'#][^"'#]*?)["']?:(?:\s|$)""")
_OPENING = ("if", "range", "with", "define", "block")
_BUILT = "it is put together from a ResourceSet's inputs"
_UNKNOWN = "it is filled in by a template"


class _Block(NamedTuple):
    """An `if`, `range` or the like that is still open. None is not known."""

    is_taken: bool | None
    """Whether its present branch is."""
    was_taken: bool | None = False
    """Whether an earlier branch was."""


class _Doubt(NamedTuple):
    """A line that may or may not be there, or may stand for anything."""

    number: int
    depth: int


def filled(template: Node, inputs: Node) -> Node:
    def text_of(action: re.Match[str]) -> str:
        value = _value(action[1], inputs)
        # In the spelling that every later stage takes for a placeholder.
        return f"{{{{ {action[1]} }}}}" if value is None or value.is_map or value.is_list else value.text

    def fill(string: Node) -> Node:
        if "\n" in string.text.strip():
            block = Embedding(_ACTION.sub(text_of, string.text), string.place, string.origin)
            block.documents = documents(string, inputs)
            return block
        place, whole = string.sealed(_BUILT).place, _ACTION.fullmatch(string.text.strip())
        value = _value(whole[1], inputs) if whole else None
        if value is None or value.is_map or value.is_list:
            return Node(_ACTION.sub(text_of, string.text), place, string.origin)
        # The result is read as YAML again.
        is_quoted = bool(whole and "quote" in whole[1])
        raw = value.text if is_quoted or not 0 < len(value.text) < 100 else resolve(value.text)
        return Node(raw, value.place or place, string.origin).blurred("" if value.text else string.unknown)

    return rewritten(template, _has_actions, fill)


def _has_actions(data: Any) -> bool:
    return type(data) is str and "<<" in data and bool(_ACTION.search(data))


def documents(string: Node, inputs: Node) -> list[Node]:
    """Those of a template that is a block of text."""
    if not string.place or not string.text:
        return [unseen("it is not text", string.place)]
    source = Source(string.place.path, string.text, host=string.place)
    lines = _COMMENT.sub(lambda comment: blank(comment[0]), source.clean).splitlines(keepends=True)
    doubts = _without_logic(lines, inputs)
    source.clean = "".join(lines)
    stream = parse(source)
    if stream.errors:
        return [unseen("its template is not YAML until it is filled in", string.place)]
    found = {document: filled(root(document), inputs) for document in stream.documents}
    outside = []
    for number, depth in doubts:
        route, offset = _route_at(lines, number, depth)
        holder = next((each for each in reversed(stream.documents) if each.start <= offset), None)
        if holder and route:
            node = found[holder]
            found[holder] = node.with_value(route, node.get(*route).blurred(_UNKNOWN))
        else:
            outside = [unseen(_UNKNOWN, string.place)]
    return [*found.values(), *outside]


def _without_logic(lines: list[str], inputs: Node) -> list[_Doubt]:
    """Blanks the actions that have a line to themselves, and the branches that are not taken."""
    doubts = []
    blocks: list[_Block] = []
    # A block that opens at the top of a document decides the whole of it, which is then taken to be there.
    is_at_top, around_document = True, 0
    for number, line in enumerate(lines):
        depth, actions = len(line) - len(line.lstrip(" ")), _ACTION.findall(line)
        if actions and not _ACTION.sub("", line).strip():
            lines[number] = blank(line)
            for action in actions:
                if (after := _after(action, blocks, inputs)) is not None:
                    blocks, around_document = after, min(around_document, len(after))
                elif not re.match(r"\$\w+\s*:?=", action) and not _is_skipped(blocks):
                    indented = re.search(r"indent (\d{1,3})", action)
                    doubts.append(_Doubt(number, int(indented[1]) if indented else depth))
        elif _is_skipped(blocks):
            lines[number] = blank(line)
        elif line.startswith("---"):
            is_at_top = True
        elif line.strip() and not line.lstrip().startswith("#"):
            if is_at_top:
                is_at_top, around_document = False, len(blocks)
            if any(block.is_taken is None for block in blocks[around_document:]):
                doubts.append(_Doubt(number, depth))
    return doubts


def _is_skipped(blocks: list[_Block]) -> bool:
    return any(block.is_taken is False for block in blocks)


def _after(action: str, blocks: list[_Block], inputs: Node) -> list[_Block] | None:
    """The blocks that are open after an action. None if it neither opens, continues nor ends one."""
    word, _, rest = action.partition(" ")
    if word in _OPENING:
        return [*blocks, _Block(_holds(rest, inputs) if word == "if" else None)]
    if word == "else" and blocks:
        return [*blocks[:-1], _next_branch(blocks[-1], _holds(rest.removeprefix("if "), inputs) if rest else True)]
    return blocks[:-1] if word == "end" else None


def _next_branch(block: _Block, holds: bool | None) -> _Block:
    if block.is_taken or block.was_taken:
        return _Block(is_taken=False, was_taken=True)
    if block.is_taken is None or block.was_taken is None:
        return _Block(is_taken=False if holds is False else None, was_taken=None)
    return _Block(is_taken=holds)


def _route_at(lines: list[str], number: int, depth: int) -> tuple[tuple[str, ...], int]:
    """The keys above a line, down to the first list or block of text; and the offset of the line."""
    route: list[str] = []
    depth += lines[number].lstrip().startswith("- ")
    for line in reversed(lines[:number]):
        text = line.lstrip(" ")
        if not depth or line.startswith("---"):
            break
        if text.strip() and not text.startswith("#") and len(line) - len(text) < depth:
            key = None if text.startswith("- ") else _KEY.match(text)
            is_text = text.rstrip().rstrip("+-").endswith(("|", ">"))
            route = [key[1], *([] if is_text else route)] if key else []
            depth = len(line) - len(text) + text.startswith("- ")
    return tuple(route), sum(map(len, lines[:number]))


def _holds(condition: str, inputs: Node) -> bool | None:
    condition = condition.strip()
    if condition.startswith("not "):
        holds = _holds(condition[4:].strip().removeprefix("(").removesuffix(")"), inputs)
        return None if holds is None else not holds
    if match := _COMPARISON.fullmatch(condition):
        one, other = _value(match[2], inputs), _value(match[3], inputs)
        return (one.text == other.text) == (match[1] == "eq") if one and other else None
    value = _value(condition, inputs)
    return value.truthy if value else None


def _value(expression: str, inputs: Node) -> Node | None:
    """None if it is not known."""
    match = _PIPELINE.fullmatch(expression)
    if not match:
        return None
    value = _term(match[1], inputs)
    for function, argument in _STAGE.findall(match[2]):
        if function == "default" and value.present and not value.truthy:
            value = _term(argument, inputs)
    # A variable of Flux in an input stays in the text, and is substituted later.
    is_known = value.present and (not value.unknown or "${" in value.text)
    return value if is_known else None


def _term(text: str, inputs: Node) -> Node:
    if text.startswith("inputs"):
        return inputs.get(*text.split(".")[1:])
    return Node(text[1:-1] if text.startswith('"') else resolve(text[:30]))
