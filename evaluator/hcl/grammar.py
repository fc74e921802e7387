"""tree-sitter's parse of HCL, with ways around the faults of its grammar."""

import re
from collections.abc import Callable
from functools import cache

import tree_sitter_hcl
from tree_sitter import Language, Node, Parser

from ..errors import Unreadable
from ..patterns import regex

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


def syntax_tree(text: str, shift: int = 0) -> Node:
    """`shift` is how much was put before the file's own text. Raises Unreadable."""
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
        raise Unreadable(cause, max(error.start_byte - shift, 0), is_syntax=True)
    return root


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_hcl.language()))


def _without_escape(signs: re.Match[str]) -> str:
    """The grammar misreads a `$` or a `%` before a tag or an escape."""
    text = signs[0]
    return "." * len(text) if text[-3] == text[-2] else text[-2:].rjust(len(text), ".")


def parts_of(node: Node) -> list[Node]:
    return [child for child in node.children if child.type != "comment"]


def _first_error(node: Node) -> Node:
    while faulty := next((child for child in node.children if child.has_error or child.is_missing), None):
        node = faulty
    return node
