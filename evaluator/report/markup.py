"""Text that stays text in GitHub's Markdown.

A backslash does not stop GitHub from making a mention, a reference or a link. A code span does, so every word that is
more than letters and digits goes in one.
"""

import re
from collections.abc import Container

from ..patterns import regex
from .style import printable

_LONGEST = 1500
_WORD = regex(r"(\(?)(.+?)('s)?([).,;:]*)")
_PLAIN = regex(r"[A-Za-z0-9]+(?:['-][A-Za-z0-9]+)*'?|v?\d+(?:[.,]\d+)+[A-Za-z]*")
_THREAD = regex(r"https://github\.com/([\w.-]+/[\w.-]+/(?:issues|pull|discussions)/\d+)")
_LINKED = regex(r"(?i)\bGH-\d|\b[0-9a-f]{7,}\b|^www$")
"""An issue, a commit or the start of an address."""


def _cut(text: str) -> str:
    return printable(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}...")


def code(text: str) -> str:
    text = _cut(text).strip()
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}" if text else ""


def words(text: str, sources: Container[str] = ()) -> str:
    """`sources` are the addresses that may become links."""
    escaped = " ".join(_word(word, sources) for word in _cut(text).split())
    # It would start a numbered list.
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped)


def _word(word: str, sources: Container[str]) -> str:
    match = _WORD.fullmatch(word)
    assert match
    opening, core, owner, closing = match.groups("")
    if core in sources and (thread := _THREAD.fullmatch(core)):
        # A link to github.com itself would show the pull request in that thread.
        return f"{opening}[{code(thread[1])}](https://redirect.github.com/{thread[1]}){owner}{closing}"
    return word if _PLAIN.fullmatch(core) and not _LINKED.search(core) else f"{opening}{code(core)}{owner}{closing}"


def advice(text: str) -> str:
    """For our own sentences, which put commands in backticks."""
    parts = re.split(r"(?<!\S)`([^`]+)`([.,;]?)(?!\S)", _cut(text))
    commands = [code(command) + stop for command, stop in zip(parts[1::3], parts[2::3], strict=True)]
    pieces = (piece for pair in zip(map(words, parts[::3]), [*commands, ""], strict=True) for piece in pair)
    return " ".join(filter(None, pieces))


def table(header: list[str], rows: list[list[str]]) -> str:
    """The cells are Markdown already. A pipe ends a cell even inside a code span."""
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def details(summary: str, body: str) -> str:
    """`summary` is HTML, so it holds nothing of the user's."""
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"
