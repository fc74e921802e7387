"""Applies one edit to a document's text, and proves that it changed that value and nothing else."""

import re
from typing import Any

from ..patterns import regex
from ..rules.cure import Edit
from ..syntax.document import Document, Place, Route, Source, data_at, is_object
from ..syntax.file import parse_despite_actions as parse
from .fragments import inline
from .splice import Refused, Splice, nest, set_value

_GENERATED = regex(r"^#.*\bDO NOT EDIT\b", re.M)


def outermost(document: Document) -> Document:
    return outermost(document.source.host.document) if document.source.host else document


def refusal(edit: Edit) -> str:
    """Why this place is never edited; empty if it may be."""
    document = outermost(edit.slot.place.document)
    source = document.source
    if edit.slot.caveat:
        return edit.slot.caveat
    if document.is_evaluated and document is not edit.slot.place.document:
        return "it is in a string that Terraform works out"
    if source.errors:
        return "the file has a document that cannot be read"
    if not source.path:
        return "no values file is in view, and rendered output would be overwritten; pass the values with -f"
    if document.helm_source or source.is_render:
        return "it is rendered output, which the next render overwrites; edit the values"
    if source.piped:
        return "it came from standard input"
    # Users' values files start as copies of a chart's, header included.
    if is_object(document.data) and _GENERATED.search(source.text[:500]):
        return "the file is generated; set it in a kustomize patch"
    route = edit.slot.place.route
    holder = route[:2] if route[:1] == ("items",) else ()
    if data_at(document.data, (*holder, "metadata", "uid")):
        return "it is an export of the cluster; edit what deploys it"
    if isinstance(data_at(document.data, ("sops",)), dict):
        return "the file is encrypted, and an edit would break its MAC"
    return ""


def apply(text: str, edit: Edit) -> str:
    """`text` is that of the outermost document, and may already hold other edits. Raises Refused."""
    place = _find(edit.slot.place, text)
    route, value = place.route, edit.value
    if edit.adds:
        items = data_at(place.document.data, route)
        if items and isinstance(items, list):
            route = (*route, len(items))
        else:
            value = [*edit.slot.repeat, value]
    expected = _with(place.document.data, route, value)
    return _rewrite(place.document, set_value(place.document, route, value), expected)


def _find(place: Place, text: str) -> Place:
    """The same place in a newer text of its outermost document."""
    source = place.document.source
    host = _find(source.host, text) if source.host else None
    stream = parse(Source(source.path, str(data_at(host.document.data, host.route)) if host else text, host=host))
    index = place.document.index if host else 0
    if stream.errors or index >= len(stream.documents):
        raise Refused("the file has a document that cannot be read")
    return Place(stream.documents[index], place.route)


def _rewrite(document: Document, splice: Splice, expected: Any) -> str:
    """The new text, once each level of embedding reads back as intended."""
    source = document.source
    line_ends = re.findall(r"\r\n?|\n", source.text[splice.start : splice.start + 2000])[:1]
    line_end = (line_ends or re.findall(r"\r\n?|\n", source.text)[-1:] or ["\n"])[0]
    text = source.text[: splice.start] + splice.text.replace("\n", line_end) + source.text[splice.end :]
    before = [each.data for each in parse(Source(source.path, source.text)).documents]
    before[document.index] = expected
    after = parse(Source(source.path, text))
    if after.errors or not _same([each.data for each in after.documents], before):
        raise Refused("its layout cannot be edited safely")
    if not source.host:
        return text
    host = source.host
    return _rewrite(host.document, _in_host(source, host, splice, text), _with(host.document.data, host.route, text))


def _in_host(source: Source, host: Place, splice: Splice, text: str) -> Splice:
    # Refuses a string that is shared through an anchor.
    whole = set_value(host.document, host.route, text)
    start, end = source.host_offset(splice.start), source.host_offset(splice.end)
    if start is None or end is None:
        return whole._replace(text=inline(text, '"'))
    outer = host.document.source
    number = source.line_number(splice.start)
    indent = len(outer.line(outer.line_number(start))) - len(source.line(number))
    return Splice(start, end, splice.text.replace("\n", "\n" + " " * indent))


def _same(one: Any, other: Any) -> bool:
    """Unlike ==, tells true from 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(value, other[key]) for key, value in one.items())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    return type(one) is type(other) and bool(one == other)


def _with(data: Any, route: Route, value: Any) -> Any:
    if not route or data is None:
        return nest(route, value)
    key, rest = route[0], route[1:]
    if isinstance(data, dict) and isinstance(key, str):
        return {**data, key: _with(data.get(key), rest, value)}
    if isinstance(data, list) and isinstance(key, int):
        return [*data[:key], _with(data_at(data, (key,)), rest, value), *data[key + 1 :]]
    raise Refused("a value on the way to it has another type")
