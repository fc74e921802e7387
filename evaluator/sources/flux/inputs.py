"""Fills a ResourceSet's `<< >>` templates. Inputs and simple conditions are worked out, and the rest is unknown."""

import re
from typing import Any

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


def _without_logic(lines: list[str], inputs: Node) -> list[tuple[int, int]]:
    """Blanks the actions that have a line to themselves, and the branches that are not taken.

    Returns the number and the indentation of each line that may or may not be there, or may stand for anything.
    """
    doubts = []
    # For each open block, whether its present branch is taken and whether an earlier one was. None is not known.
    blocks: list[tuple[bool | None, bool | None]] = []
    # A condition that opens at the top of a document decides the whole of it, which is then taken to be there.
    is_at_top, whole = True, 0
    for number, line in enumerate(lines):
        depth, actions = len(line) - len(line.lstrip(" ")), _ACTION.findall(line)
        if not actions or _ACTION.sub("", line).strip():
            taken = [each for each, _ in blocks]
            if False in taken:
                lines[number] = blank(line)
            elif line.startswith("---"):
                is_at_top = True
            elif line.strip() and not line.lstrip().startswith("#"):
                whole = len(blocks) if is_at_top else whole
                is_at_top = False
                doubts += [(number, depth)] if None in taken[whole:] else []
            continue
        lines[number] = blank(line)
        for action in actions:
            word, _, rest = action.partition(" ")
            if word in _OPENING:
                blocks.append((_holds(rest, inputs) if word == "if" else None, False))
            elif word == "else" and blocks:
                blocks[-1] = _next_branch(*blocks[-1], _holds(rest.removeprefix("if "), inputs) if rest else True)
            elif word == "end":
                blocks = blocks[:-1]
                whole = min(whole, len(blocks))
            elif not re.match(r"\$\w+\s*:?=", action) and all(each is not False for each, _ in blocks):
                indented = re.search(r"indent (\d{1,3})", action)
                doubts.append((number, int(indented[1]) if indented else depth))
    return doubts


def _next_branch(present: bool | None, earlier: bool | None, holds: bool | None) -> tuple[bool | None, bool | None]:
    if present or earlier:
        return False, True
    if present is None or earlier is None:
        return (False if holds is False else None), None
    return holds, False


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
