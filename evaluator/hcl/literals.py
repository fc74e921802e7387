"""The text between a template's tags: escapes, strip markers and a heredoc's margin."""

import sys

from ..patterns import regex
from .values import LINES, QUOTED, Mark, Piece, part_of

_ESCAPES = {
    QUOTED: regex(r"\$\$\{|%%\{|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}|\\."),
    LINES: regex(r"\$\$\{|%%\{|\n"),
}
_LETTERS = {"n": "\n", "r": "\r", "t": "\t"}


def literal_pieces(mark: Mark, form: str, strips_start: bool, strips_end: bool) -> list[Piece]:
    """Each line of a heredoc is a piece of its own, as it is a token to Terraform: `~` strips only the nearest."""
    source, position, pieces = mark.source, mark.start, []

    def keep(end: int) -> None:
        if end > position:
            pieces.append(Piece(source.text[position:end], Mark(source, position, end), position, form))

    for match in _ESCAPES[form].finditer(source.text, mark.start, max(mark.end, mark.start)):
        keep(match.end() if match[0] == "\n" else match.start())
        if match[0] != "\n":
            pieces.append(Piece(_unescaped(match[0]), Mark(source, *match.span()), form=form))
        position = match.end()
    keep(mark.end)
    if pieces and strips_start:
        first = pieces[0]
        pieces[0] = part_of(first, len(first.text) - len(first.text.lstrip()), len(first.text))
    if pieces and strips_end:
        last, kept = pieces[-1], pieces[-1].text.rstrip()
        # In a heredoc, a lone sign and the space after it are a token apart from the line's end.
        is_shielded = form == LINES and kept.endswith(("$", "%")) and last.text[len(kept) :] in (" \n", "\t\n")
        pieces[-1] = part_of(last, 0, len(kept) + 1 if is_shielded else len(kept))
    return pieces


def _unescaped(escape: str) -> str:
    if not escape.startswith("\\"):
        return escape[1:]
    return chr(min(int(escape[2:], 16), sys.maxunicode)) if len(escape) > 2 else _LETTERS.get(escape[1], escape[1])


def without_margin(runs: list[list[Piece]]) -> list[list[Piece]]:
    """What `<<-` does. There is a tag between one run and the next."""
    margins: list[int] = []
    starts: set[tuple[int, int]] = set()
    is_line_start = True
    for number, run in enumerate(runs):
        for index, piece in enumerate(run):
            is_blank_line = piece.text.endswith("\n") and not piece.text.strip()
            if is_line_start and not is_blank_line:
                margins.append(len(piece.text) - len(piece.text.lstrip()))
                starts.add((number, index))
            is_line_start = piece.text.endswith("\n")
        if number < len(runs) - 1:
            if is_line_start:
                margins.append(0)
            is_line_start = False
    margin = min(margins, default=0)
    return [
        [part_of(each, margin, len(each.text)) if (number, index) in starts else each for index, each in enumerate(run)]
        for number, run in enumerate(runs)
    ]
