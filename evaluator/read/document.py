"""Sources, their documents, and places in them. A place becomes a line and column here and nowhere else."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from .decode import Encoding
from .spans import Span, follow, outline

Route = tuple[str | int, ...]
_UTF8 = Encoding()


class Location(NamedTuple):
    """Part of one line. Lines and columns count from 1, in code points; the end is exclusive."""

    path: str
    line: int
    column: int
    end_column: int
    text: str


class Source:
    """The text of a file, of standard input, or of a YAML string inside another document (its `host`)."""

    def __init__(
        self, path: str, text: str, encoding: Encoding = _UTF8, host: Place | None = None, piped: bool = False
    ) -> None:
        self.path = path
        self.text = text
        self.encoding = encoding
        self.host = host
        self.piped = piped
        self.clean = _parsable(text)
        """What the parser sees. Always as long as `text`, so that offsets hold in both."""

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.text))]

    def line(self, number: int) -> str:
        starts = self._line_starts
        end = starts[number] if number < len(starts) else len(self.text)
        return self.text[starts[number - 1] : end].rstrip("\r\n")

    def line_number(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def host_offset(self, offset: int) -> int | None:
        """The same character in the host's text; None unless the string is a literal block."""
        assert self.host
        span, outer = self.host.span(), self.host.document.source
        if not span or span.style != "|":
            return None
        number = self.line_number(offset)
        outer_number = outer.line_number(span.start) + number
        if outer_number > len(outer._line_starts):
            return len(outer.text)
        indent = len(outer.line(outer_number)) - len(self.line(number)) if self.line(number) else 0
        return outer._line_starts[outer_number - 1] + indent + offset - self._line_starts[number - 1]

    def locate(self, start: int, end: int | None = None) -> Location:
        """From `start` to `end` or to the end of that line."""
        if self.host:
            outer = self.host_offset(start)
            if outer is None:
                return self.host.locate()
            return self.host.document.source.locate(outer, None if end is None else outer + end - start)
        start = min(start, max(len(self.text.rstrip()) - 1, 0)) if start >= len(self.text) else start
        number = self.line_number(start)
        text = self.line(number)
        column = start - self._line_starts[number - 1]
        last = len(text.rstrip()) if end is None else min(column + end - start, len(text))
        return Location(self.path, number, column + 1, max(last, column + 1) + 1, text)


def _parsable(text: str) -> str:
    if "\r" in text:
        text = re.sub(r"\r(?!\n)", "\n", text)
    if not text.isascii():
        text = re.sub("[\udc80-\udcff]", "\ufffd", text)
    # The end-of-file mark that DOS tools append.
    return text[:-1] + "\n" if text.endswith("\x1a") else text


class Document:
    __slots__ = ("data", "duplicates", "end", "helm_source", "index", "is_json", "source", "start")

    def __init__(self, source: Source, index: int, start: int, end: int, data: Any) -> None:
        self.source = source
        self.index = index
        self.start = start
        self.end = end
        self.data = data
        self.is_json = False
        self.duplicates: list[tuple[str, int]] = []
        self.helm_source = ""
        """The template that Helm's `# Source:` comment names."""


@lru_cache(maxsize=32)
def spans(document: Document) -> Span:
    text = document.source.clean[document.start : document.end]
    if document.is_json:
        # What JSON allows and YAML does not, blanked at the same length.
        text = re.sub(r"\\u[dD][89a-fA-F]|[\x7f-\x9f\u2028\u2029\ufffe\uffff]", lambda m: "_" * len(m[0]), text)
    return outline(text, document.start)


class Place(NamedTuple):
    """A route of keys into a document, whether or not anything is written there yet."""

    document: Document
    route: Route = ()

    def child(self, key: str | int) -> Place:
        return Place(self.document, (*self.route, key))

    @property
    def path(self) -> str:
        return self.document.source.path

    def span(self) -> Span | None:
        root = spans(self.document)
        entries = follow(root, self.route)
        if len(entries) < len(self.route):
            return None
        return entries[-1].value if entries else root

    def locate(self) -> Location:
        """The deepest key of the route that exists, with its value if that is a scalar on the same line."""
        source, root = self.document.source, spans(self.document)
        entries = follow(root, self.route) or list(root.entries.values())[:1]
        if not entries:
            return source.locate(self.document.start)
        start, key_end, value, _ = entries[-1]
        if value.style == "block" and start == value.start:
            return source.locate(start)
        whole = value.start >= start and "\n" not in source.clean[start : value.end]
        return source.locate(start, value.end if whole else key_end)


def nowhere() -> Place:
    """The top of a values file that the user has yet to write, or has not shown."""
    return _NOWHERE


_NOWHERE = Place(Document(Source("", ""), 0, 0, 0, None))


def dotted(route: Route) -> str:
    text = "".join(f"[{k}]" if isinstance(k, int) else f'."{k}"' if "." in k else f".{k}" for k in route)
    return text.removeprefix(".")
