"""Sources, their documents, and places in them. A place becomes a line and column here and nowhere else."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

from ..errors import Unreadable
from ..files.decode import Encoding
from ..namedtuples import NamedTuple
from .builder import build_once
from .jsonspans import outline_json
from .spans import Span, follow, outline

Route = tuple[str | int, ...]
_UTF8 = Encoding()
_BLOCK = 1024


class Location(NamedTuple):
    """Part of one line. Lines and columns count from 1, in code points; the end is exclusive."""

    path: str
    line: int
    column: int
    end_column: int
    text: str


class Source:
    """The text of a file, of standard input, or of a YAML string inside another document (its `host`)."""

    is_render = False
    """Whether --render made the text. Its path and its locations are then those of the template."""
    is_vendored = False
    """Whether that template is a third party's."""
    is_template = False
    """Whether it is a chart's template that was read without Helm, so that only some of its objects are known."""

    def __init__(
        self, path: str, text: str, encoding: Encoding = _UTF8, host: Place | None = None, piped: bool = False
    ) -> None:
        self.path = path
        self.text = text
        self.encoding = encoding
        self.host = host
        self.piped = piped
        self.errors: list[Unreadable] = []
        self.clean = _parsable(text)
        """What the parser sees. Always as long as `text`, so that offsets hold in both."""

    @cached_property
    def _breaks_before(self) -> list[int]:
        """The count of line breaks before each block, which is far smaller than a table of every line."""
        counts = (self.clean.count("\n", start, start + _BLOCK) for start in range(0, len(self.clean), _BLOCK))
        return list(accumulate(counts, initial=0))

    def line_number(self, offset: int) -> int:
        block = offset // _BLOCK
        return 1 + self._breaks_before[block] + self.clean.count("\n", block * _BLOCK, offset)

    def _line_start(self, number: int) -> int:
        """The end of the text, if it has no such line."""
        block = max(bisect_left(self._breaks_before, number - 1) - 1, 0)
        offset = min(block * _BLOCK, len(self.clean))
        for _ in range(number - 1 - self._breaks_before[block]):
            offset = self.clean.find("\n", offset) + 1 or len(self.clean)
        return offset

    def line(self, number: int) -> str:
        return self._line_from(self._line_start(number))

    def _line_from(self, start: int) -> str:
        return self.text[start : self.clean.find("\n", start) + 1 or None].rstrip("\r\n")

    def host_offset(self, offset: int) -> int | None:
        """The same character in the host's text; None unless the string is a literal block."""
        assert self.host
        span, outer = self.host.span(), self.host.document.source
        if not span or span.style != "|":
            return None
        number = self.line_number(offset)
        outer_number = outer.line_number(span.start) + number
        indent = len(outer.line(outer_number)) - len(self.line(number)) if self.line(number) else 0
        return outer._line_start(outer_number) + indent + offset - self._line_start(number)

    def locate(self, start: int, end: int | None = None) -> Location:
        """From `start` to `end` or to the end of that line."""
        if self.host:
            outer = self.host_offset(start)
            if outer is None:
                return self.host.locate()
            return self.host.document.source.locate(outer, None if end is None else outer + end - start)
        if start >= len(self.text):
            start = max(len(self.text.rstrip()) - 1, 0)
        line_start = self.clean.rfind("\n", 0, start) + 1
        text, column = self._line_from(line_start), start - line_start
        last = len(text.rstrip()) if end is None else min(column + end - start, len(text))
        return Location(self.path, self.line_number(start), column + 1, max(last, column + 1) + 1, text)


def _parsable(text: str) -> str:
    if "\r" in text:
        text = re.sub(r"\r(?!\n)", "\n", text)
    try:
        if not text.isascii():
            text.encode()
    except UnicodeEncodeError:
        # The bytes of a legacy encoding, which decode() carried along.
        text = re.sub("[\udc80-\udcff]", "\ufffd", text)
    # The end-of-file mark that DOS tools append.
    return text[:-1] + "\n" if text.endswith("\x1a") else text


class Document:
    __slots__ = ("data", "duplicates", "end", "helm_source", "index", "is_abridged", "is_json", "source", "start")
    is_evaluated = False
    """Whether Terraform makes it from several texts. It then has no `data`."""

    def __init__(self, source: Source, index: int, start: int, end: int, data: Any) -> None:
        self.source = source
        self.index = index
        self.start = start
        self.end = end
        self.data = data
        self.is_json = False
        self.is_abridged = False
        self.duplicates: list[tuple[str, int]] = []
        self.helm_source = ""
        """The template that Helm's `# Source:` comment names."""

    def complete(self) -> None:
        """Builds the schemas that an abridged CRD left out. Nodes that were made from `data` see them too."""
        if self.is_abridged:
            self.is_abridged = False
            try:
                whole = build_once(self.source.clean[self.start : self.end]).data
            except Unreadable as error:
                self.source.errors.append(Unreadable(error.cause, self.start + error.offset))
                return
            for version, built in zip(self.data["spec"]["versions"], whole["spec"]["versions"], strict=True):
                version["schema"].update(built["schema"])

    def path_at(self, route: Route) -> str:
        return self.source.path

    def span_at(self, route: Route) -> Span | None:
        root = spans(self)
        entries = follow(root, route)
        if len(entries) < len(route):
            return None
        return entries[-1].value if entries else root

    def locate(self, route: Route) -> Location:
        """The deepest key of the route that exists, with its value if that is a scalar on the same line."""
        source, root = self.source, spans(self)
        entries = follow(root, route) or list(root.entries.values())[:1]
        if not entries:
            return source.locate(self.start)
        start, key_end, value, _ = entries[-1]
        if value.style == "block" and start == value.start:
            return source.locate(start)
        whole = value.start >= start and "\n" not in source.clean[start : value.end]
        return source.locate(start, value.end if whole else key_end)


def is_object(data: object) -> bool:
    return isinstance(data, dict) and isinstance(data.get("kind"), str) and isinstance(data.get("apiVersion"), str)


def data_at(data: Any, route: Route) -> Any:
    """None if nothing is there."""
    for key in route:
        if isinstance(data, list) and isinstance(key, int) and key < len(data):
            data = data[key]
        else:
            data = data.get(key) if isinstance(data, dict) else None
    return data


@lru_cache(maxsize=32)
def spans(document: Document) -> Span:
    if document.is_json:
        return outline_json(document.source.clean, document.start, document.end)
    return outline(document.source.clean[document.start : document.end], document.start)


class Place(NamedTuple):
    """A route of keys into a document, whether or not anything is written there yet."""

    document: Document
    route: Route = ()
    holds_text: bool = False
    """Only a string is valid here, whatever it spells."""
    refusal: str = ""
    """Why the value that is reported here cannot be written here."""

    def child(self, key: str | int) -> Place:
        return self.below((key,))

    def below(self, route: Route) -> Place:
        if self.refusal:
            return self
        # Quicker than the named tuple's own constructor.
        return tuple.__new__(Place, (self.document, self.route + route, False, ""))

    @property
    def path(self) -> str:
        return self.document.path_at(self.route)

    @property
    def origin(self) -> Source:
        """The file or render that it is in, through any strings that hold it."""
        source = self.document.source
        return source.host.origin if source.host else source

    def span(self) -> Span | None:
        return self.document.span_at(self.route)

    def locate(self) -> Location:
        return self.document.locate(self.route)


def locate(place: Place | Location) -> Location:
    return place if isinstance(place, Location) else place.locate()


def top_of(path: str) -> Location:
    """For what is said of a file as a whole."""
    return Location(path, 1, 1, 2, "")


def nowhere() -> Place:
    """The top of a values file that the user has yet to write, or has not shown."""
    return _NOWHERE


_NOWHERE = Place(Document(Source("", ""), 0, 0, 0, None))


def dotted(route: Route) -> str:
    """Such as `containers[0].labels."example.com/team"`."""
    return "".join(map(_step, route)).removeprefix(".")


def _step(key: str | int) -> str:
    if isinstance(key, int):
        return f"[{key}]"
    return f'."{key}"' if "." in key else f".{key}"
