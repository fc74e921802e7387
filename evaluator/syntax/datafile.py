"""Reads the YAML files that steer a scan (rules, profiles, configuration), and words what is wrong with them."""

import json
import os
from functools import cache
from typing import Any, NoReturn

from .. import policies  # type: ignore[attr-defined]
from ..errors import Unreadable, UserError, suggest
from ..files.decode import decode
from ..files.paths import shown
from ..files.tree import Disk, FileTree, entries_of
from .document import Document, Place, Route, Source, dotted
from .stream import parse

BUILT_IN: str = os.path.dirname(policies.__file__)


def read(path: str, schema: str | None = None, before: bytes = b"", tree: FileTree | None = None) -> Document:
    """With `before`, only the part of the file before that text."""
    try:
        data = (tree or Disk()).read(path)
        source = Source(path, *decode(data.partition(before)[0] if before else data))
    except Unreadable as error:
        raise UserError(f"{shown(path)}: {error.cause}") from None
    stream = parse(source)
    if stream.errors:
        problem = stream.errors[0]
        raise UserError(f"{shown(path)}:{source.locate(problem.offset).line}: {problem.cause}")
    document = stream.documents[0] if stream.documents else Document(source, 0, 0, 0, {})
    if len(stream.documents) > 1:
        fail(stream.documents[1], (), "this file holds one YAML document; remove the second")
    if document.duplicates:
        key, offset = document.duplicates[0]
        raise UserError(f"{shown(path)}:{source.locate(offset).line}: {key} is given twice")
    if schema:
        validate(document, schema)
    return document


def exists(path: str) -> bool:
    """A link that leads nowhere counts, so that reading it says what is wrong."""
    return os.path.basename(path) in entries_of(Disk(), os.path.dirname(path))


def fail(document: Document, route: Route, cause: str) -> NoReturn:
    location = Place(document, route).locate()
    raise UserError(f"{shown(location.path)}:{location.line}: {cause}")


@cache
def _validator(name: str) -> Any:
    from jsonschema import Draft202012Validator

    return Draft202012Validator(json.loads(Disk().read(os.path.join(BUILT_IN, "schemas", f"{name}.json"))))


def validate(document: Document, schema: str) -> None:
    from jsonschema.exceptions import best_match

    errors = list(_validator(schema).iter_errors(document.data))
    # A misspelt key also makes the right one missing; the misspelling is the cause.
    error = best_match([error for error in errors if error.validator == "additionalProperties"] or errors)
    if error is None:
        return
    route = tuple(error.absolute_path)
    if error.validator == "additionalProperties":
        known = error.schema.get("properties", {})
        key = next(key for key in error.instance if key not in known)
        fail(document, (*route, key), f"unknown key {key}.{suggest(key, known) or ' Valid: ' + ', '.join(known)}")
    cause = error.message
    if error.validator in ("pattern", "const", "anyOf") and "description" in error.schema:
        cause = f"{json.dumps(error.instance)[:60]} is not valid here. {error.schema['description']}"
    fail(document, route, f"{dotted(route)}: {cause}" if route else cause)
