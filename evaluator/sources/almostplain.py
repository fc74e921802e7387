"""Splits a chart's template into documents, and reads those whose actions do no more than fill in values."""

import re

from ..errors import Unreadable
from ..helm.actions import ACTION, OPENERS
from ..kube.manifest import Manifest, manifests_in
from ..namedtuples import NamedTuple
from ..patterns import regex
from ..syntax.builder import build_once
from ..syntax.document import Document, Source
from ..syntax.templates import mask

_SEPARATOR = regex(r"\n---.*")
_WORD = regex(r"\s*(\w*)")
_ASSIGNMENT = regex(r"\s*\$\w+ *:?=")
_MAKES_LINES = regex(r"\b(?:n?indent|toYaml|tpl|Files)\b|\\n")
_BEFORE_A_VALUE = regex(r"(?::|^ *-) |#")


class Piece(NamedTuple):
    """One document of a template."""

    number: int
    start: int
    text: str
    is_plain: bool
    """Whether it is always rendered, once, and with the keys that are written."""

    def value(self, key: str) -> str:
        """What follows the colon in the first line whose key matches the pattern `key`."""
        match = re.search(rf"^{key}:(.*)", self.text, re.M)
        return match[1].partition(" #")[0].strip().strip("\"'") if match else ""


def pieces_of(text: str) -> list[Piece]:
    """Empty if an action is left open, which Helm refuses."""
    if text.rfind("{{") > text.rfind("}}"):
        return []
    separators = list(_SEPARATOR.finditer(f"\n{text}"))
    starts = [0, *(each.end() - 1 for each in separators)]
    ends = [*(each.start() for each in separators), len(text)]
    actions = list(ACTION.finditer(text))[::-1] if "{{" in text else []
    pieces, depth, reached = [], 0, 0
    for number, (start, end) in enumerate(zip(starts, ends, strict=True)):
        is_in_a_comment, is_plain = reached > start, not depth
        while actions and actions[-1].start() < end:
            action = actions.pop()
            word = _WORD.findall(action[1] or "")[0]
            depth += (word in OPENERS) - (word == "end")
            is_plain = is_plain and word not in (*OPENERS, "else", "end") and _keeps_the_keys(action, text)
            reached = action.end()
        if not is_in_a_comment and reached <= end:
            pieces.append(Piece(number, start, text[start:end], is_plain))
    return pieces


def _keeps_the_keys(action: re.Match[str], text: str) -> bool:
    before = text[max(action.start() - 500, 0) : action.start()].rpartition("\n")[2]
    if action[1] is None or _ASSIGNMENT.match(action[1]):
        return not before.strip()
    is_key = text.startswith((": ", ":\n", '": '), action.end())
    joins_lines = "\n" in action[0] or action[0].endswith("-}}")
    return bool(_BEFORE_A_VALUE.search(before)) and not (is_key or joins_lines or _MAKES_LINES.search(action[1]))


def objects_of(template: Source, pieces: list[Piece]) -> dict[int, Manifest]:
    """By the number of each plain piece. What an action fills in is unknown."""
    source = Source(template.path, template.text, template.encoding)
    source.is_template = True
    documents, texts, end = [], [], 0
    for piece in (each for each in pieces if each.is_plain):
        texts += [source.clean[end : piece.start], mask(piece.text)]
        end = piece.start + len(piece.text)
        try:
            documents.append(Document(source, piece.number, piece.start, end, build_once(texts[-1]).data))
        except Unreadable:
            continue
    source.clean = "".join([*texts, source.clean[end:]])
    return {manifest.place.document.index: manifest for manifest in manifests_in(documents)}
