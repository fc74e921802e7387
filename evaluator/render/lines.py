"""From a line of a render to the line of the template that wrote it."""

import re
from functools import cached_property, lru_cache

from ..syntax.document import Location, Place, Source, locate

_ACTION = re.compile(r"\{\{.*?(?:\}\}|$)")
_CONTEXT = 60
_MOST_SKIPPED = 12


class Render(Source):
    """Helm's output, as far as one template wrote it. No location that it gives holds rendered text."""

    is_render = True

    def __init__(self, output: Source, path: str, templates: list[Source], otherwise: Place | Location) -> None:
        """`templates` are its own and then the helpers. There are none in a package."""
        super().__init__(path, "")
        self.text, self.clean = output.text, output.clean
        self._templates = templates
        self._otherwise = otherwise

    def locate(self, start: int, end: int | None = None) -> Location:
        if not self._templates:
            return locate(self._otherwise)
        first = self.clean.rfind("\n---", 0, start) + 1
        last = self.clean.find("\n---", start)
        lines = self.clean[first : last if last >= 0 else None].split("\n")
        index: int | None = self.clean.count("\n", first, start)
        # What an action printed whole is in no template, but the key above it is.
        while index is not None:
            if found := self._writer_of(lines, index):
                return line_of(*found)
            index = _parent(lines, index)
        return line_of(self._templates[0], 1)

    @cached_property
    def _literals(self) -> list[tuple[Source, list[int], list[str]]]:
        """Of each template, the lines that hold more than actions, and their numbers."""
        found = []
        for template in self._templates:
            numbered = [(number, line) for number, line in enumerate(template.clean.split("\n"), 1) if _is_text(line)]
            found.append((template, [number for number, _ in numbered], [line for _, line in numbered]))
        return found

    def _writer_of(self, lines: list[str], index: int) -> tuple[Source, int] | None:
        """Of the lines that could have, the one whose neighbours fit best."""
        best, best_score = None, (0, 0)
        above, below = lines[:index][::-1][:_CONTEXT], lines[index + 1 :][:_CONTEXT]
        for template, numbers, texts in self._literals:
            for at in (at for at, text in enumerate(texts) if _fits(text, lines[index])):
                # A small helper that prints what it is handed is not where anyone would look.
                is_passed_on = template is not self._templates[0] and "{{" in texts[at] and _parent(texts, at) is None
                if is_passed_on or _has_other_parent(texts, at, lines, index):
                    continue
                fitting = _fitting(texts[:at][::-1], above) + _fitting(texts[at + 1 :], below)
                if (score := (1 + fitting, texts[at].strip() == lines[index].strip())) > best_score:
                    best, best_score = (template, numbers[at]), score
        return best


def line_of(template: Source, number: int) -> Location:
    text = template.line(number)
    column = len(text) - len(text.lstrip()) + 1
    return Location(template.path, number, column, max(len(text.rstrip()), column) + 1, text)


def _is_text(line: str) -> bool:
    return bool(re.search(r"\w", _ACTION.sub("", line))) and not line.lstrip().startswith("#")


@lru_cache(maxsize=8192)
def _pieces(line: str) -> list[str]:
    return [piece.strip() for piece in _ACTION.split(line.strip())]


def _fits(template_line: str, line: str) -> bool:
    first, *others = _pieces(template_line)
    text = line.strip()
    if not others or not text.startswith(first):
        return text == first
    return all(piece in text for piece in others)


def _depth(line: str) -> int:
    """An item of a list is inside its key even at the same indentation, and the item's other keys are inside it."""
    depth = 2 * (len(line) - len(line.lstrip()))
    return depth + 1 if line.lstrip().startswith("- ") else depth


def _parent(lines: list[str], index: int) -> int | None:
    above = (each for each in range(index - 1, -1, -1) if _is_text(lines[each]))
    return next((each for each in above if _depth(lines[each]) < _depth(lines[index])), None)


def _has_other_parent(texts: list[str], at: int, lines: list[str], index: int) -> bool:
    written, rendered = _parent(texts, at), _parent(lines, index)
    if written is None or rendered is None:
        return False
    is_same_key = texts[written].partition(":")[0].strip() == lines[rendered].partition(":")[0].strip()
    return not is_same_key and not _fits(texts[written], lines[rendered])


def _fitting(texts: list[str], lines: list[str]) -> int:
    """How many of the lines follow from the texts in order. Both have parts that the other lacks."""
    position = fitting = 0
    for line in lines:
        window = range(position, min(position + _MOST_SKIPPED, len(texts)))
        if (at := next((each for each in window if _fits(texts[each], line)), None)) is not None:
            position, fitting = at + 1, fitting + 1
    return fitting
