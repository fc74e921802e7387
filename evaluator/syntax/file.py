"""Reads one file: its documents, or the reason to skip or refuse it."""

import os
import re
import stat
from collections.abc import Callable
from typing import NamedTuple

from ..errors import Unreadable
from ..files import limits
from ..files.decode import decode
from . import templates
from .document import Document, Source
from .stream import Stream, parse

EMPTY = "empty"
TEMPLATE = "a template"
FOREIGN = "not about Kubernetes"
_TOO_LARGE = f"it is larger than {limits.FILE_BYTES // 2**20} MB"


class File(NamedTuple):
    source: Source
    documents: list[Document]
    errors: list[Unreadable]
    skipped: str = ""


def read_bytes(path: str) -> bytes:
    try:
        # Without O_NONBLOCK, opening a FIFO waits for a writer.
        descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0))
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("it is not a regular file; to scan a pipe, pass - and write to standard input")
            if status.st_size > limits.FILE_BYTES:
                raise Unreadable(_TOO_LARGE)
            data = b""
            while len(data) < status.st_size and (more := os.read(descriptor, status.st_size - len(data))):
                data += more
            return data
        finally:
            os.close(descriptor)
    except OSError as error:
        raise Unreadable(str(error.strerror).lower()) from None


def refused(path: str, error: Unreadable, piped: bool = False) -> File:
    return File(Source(path, "", piped=piped), [], [error])


def load(path: str, data: bytes, piped: bool = False, progress: Callable[[str], None] | None = None) -> File:
    try:
        if len(data) > limits.FILE_BYTES:
            raise Unreadable(_TOO_LARGE)
        text, encoding = decode(data)
        _check_counts(text)
    except Unreadable as error:
        return refused(path, error, piped)
    source = Source(path, text, encoding, piped=piped)
    stream = parse(source, progress)
    if stream.errors and not piped:
        if _is_template(stream):
            return File(source, [], [], TEMPLATE)
        # Editors' and compilers' settings are JSON with comments.
        if path.lower().endswith(".json") and '"apiVersion"' not in text and "values" not in os.path.basename(path):
            return File(source, [], [], FOREIGN)
    if piped and not stream.errors and not any(isinstance(each.data, dict | list) for each in stream.documents):
        fault = "it holds only plain text" if stream.documents else "it is empty"
        return File(source, [], [Unreadable(f"{fault}; did the command before the pipe fail?")])
    return File(*stream, "" if stream.documents or stream.errors else EMPTY)


def _check_counts(text: str) -> None:
    if len(text) < limits.DOCUMENTS:
        return
    if text.count("\n---") + text.count("\n...") > limits.DOCUMENTS:
        raise Unreadable(f"it has more than {limits.DOCUMENTS:,} documents")
    if max(text.count("\n"), text.count("\r")) > limits.LINES:
        raise Unreadable(f"it has more than {limits.LINES:,} lines")
    # Spares parsing it. Only minified JSON has reason to have such a line.
    step = limits.SCALAR_CHARACTERS + 1
    starts = range(0, len(text) - step, step) if not text[:100].lstrip().startswith(("{", "[")) else ()
    if any(text.find("\n", start, start + step) < 0 and text.find("\r", start, start + step) < 0 for start in starts):
        raise Unreadable(f"a line is longer than {limits.SCALAR_CHARACTERS:,} characters")


def masked(source: Source) -> Stream:
    """A template read as YAML, with placeholders for its actions."""
    copy = Source(source.path, source.text, source.encoding, source.host)
    copy.clean = templates.mask(copy.clean)
    return parse(copy)


def parse_despite_actions(source: Source) -> Stream:
    stream = parse(source)
    return masked(source) if stream.errors and templates.has_actions(source.text) else stream


def _is_template(stream: Stream) -> bool:
    """Manifests carry {{ }} in their strings too, so the actions must be what breaks the YAML."""
    source = stream.source
    if not templates.has_actions(source.text) or re.search(r"^# Source: \S+/", source.text, re.M):
        return False
    if not masked(source).errors:
        return True
    # Branches can repeat or reindent keys, so that the masked text is no YAML either. Text in a block scalar cannot
    # be at fault, and is never at the left margin.
    at_fault = source.line(source.line_number(stream.errors[0].offset))
    return bool(re.match(r"\s*\{[{%#]", at_fault) or re.search(r"^\{[{%#]|\{\{[^{}]*\.Values\b", source.text, re.M))
