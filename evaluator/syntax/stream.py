"""Splits a source into documents, so that one bad document leaves the others readable."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from ..errors import Unreadable
from ..files import limits
from ..namedtuples import NamedTuple
from ..patterns import at_line_starts, regex
from . import noise
from .abridge import abridged
from .builder import Built, build_once, children
from .document import Document, Source
from .scalars import resolve

_SEPARATOR = regex(r"\n(?! )\ufeff?(?:---|\.\.\.|%YAML [\d.]+)(?:[ \t]*(?:#[^\n]*)?\r?(?=\n|\Z)|[ \t]+)")
_HELM_SOURCE = regex(r"\s*(?:#[^\n]*\n\s*){0,5}?# Source: ([^\s/:]+/(?:charts/[^\s/]+/)*(?:templates|crds)/\S+)")
_JSON_START = regex(r'\s*(?:\{\s*["}]|\[\s*\{\s*")')
_SPACE = regex(r"\s*")


class Stream(NamedTuple):
    source: Source
    documents: list[Document]
    """Without the empty ones."""
    errors: list[Unreadable]


def parse(source: Source, progress: Callable[[str], None] | None = None) -> Stream:
    if _JSON_START.match(source.clean):
        try:
            return Stream(source, list(_json_documents(source)), [])
        except Unreadable as error:
            return Stream(source, [], [error])
        except (ValueError, RecursionError):
            pass  # Flow-style YAML starts the same way, and the YAML parser words the error.
    errors = source.errors = []
    is_from_helm = source.piped or noise.is_from_helm(source.clean)
    if is_from_helm:
        source.clean = noise.without_helm_noise(source.clean)
        if failure := next(at_line_starts(noise.FAILURE, source.clean), None):
            start, end = failure
            errors.append(Unreadable(f"the command that wrote it failed: {source.clean[start:end][:200]}", start))
            source.clean = source.clean[:start] + noise.blank(source.clean[start:])
    return _yaml_stream(source, errors, is_from_helm, progress)


def _yaml_stream(
    source: Source, errors: list[Unreadable], is_from_helm: bool, progress: Callable[[str], None] | None
) -> Stream:
    documents: list[Document] = []
    helm_source = ""
    for count, (start, end) in enumerate(_chunks(source.clean)):
        if progress and count:
            progress(f"reading a stream, {start / len(source.clean):.0%}")
        text = source.clean[start:end]
        # A file in crds/ gets one comment for all of its documents.
        if is_from_helm and (comment := _HELM_SOURCE.match(text)):
            helm_source = comment[1]
        try:
            outline = abridged(text)
            built = Built(outline, []) if outline else build_once(text)
        except Unreadable as error:
            errors.append(Unreadable(error.cause, start + error.offset, error.is_syntax))
            continue
        if built.data is not None:
            document = Document(source, len(documents), start, end, built.data)
            document.helm_source, document.is_abridged = helm_source, bool(outline)
            document.duplicates = [(key, start + offset) for key, offset in built.duplicates]
            documents.append(document)
    return Stream(source, documents, errors)


def _chunks(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for separator, after in at_line_starts(_SEPARATOR, text):
        if separator > start:
            yield start, separator
        start = after
        # Concatenated files bring their byte order marks along.
        if text.startswith("\n\ufeff", start):
            start += 2
    yield start, len(text)


def _json_documents(source: Source) -> Iterator[Document]:
    decoder = json.JSONDecoder(parse_int=resolve, parse_float=resolve, parse_constant=str)
    text, index, end = source.clean, 0, 0
    if text.count("{") + text.count("[") > 2 * limits.COLLECTIONS:
        raise Unreadable(f"it has more than {2 * limits.COLLECTIONS:,} brackets")
    while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        if index == limits.DOCUMENTS:
            raise Unreadable(f"it has more than {limits.DOCUMENTS:,} documents", start)
        data, end = decoder.raw_decode(text, start)
        _check_size(data, start)
        document = Document(source, index, start, end, data)
        document.is_json = True
        yield document
        index += 1


def _check_size(data: Any, offset: int) -> None:
    level = [data]
    for _ in range(limits.DEPTH + 1):
        if any(isinstance(value, str) and len(value) > limits.SCALAR_CHARACTERS for value in level):
            raise Unreadable(f"a value is longer than {limits.SCALAR_CHARACTERS:,} characters", offset)
        if not (level := [child for parent in level for child in children(parent)]):
            return
    raise Unreadable(f"it is nested more than {limits.DEPTH} levels deep", offset)
