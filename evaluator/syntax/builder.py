"""Builds plain data from YAML events, by Kubernetes' rules and within the limits.

This loop is most of a large scan's time, so it is flat and keeps no positions: spans.py finds them on demand.
"""

from functools import lru_cache
from typing import Any

import yaml
from yaml.events import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from ..errors import Unreadable
from ..files import limits
from ..namedtuples import NamedTuple
from .scalars import as_text, resolve

Parser: Any = getattr(getattr(yaml, "cyaml", None), "CParser", yaml.BaseLoader)

_NO_KEY: Any = object()
_MERGE: Any = object()
_TYPED_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null")}
# Also shares equal strings between documents, which halves the memory of a long stream.
_resolved: dict[str, Any] = {}


class Built(NamedTuple):
    data: Any
    duplicates: list[tuple[str, int]]
    """Each repeated key, with its offset."""


def build(text: str) -> Built:
    """The one document in the text."""
    try:
        return _build(Parser(text).get_event)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        # An unclosed quote or a key without a colon is noticed late; the cause is where it began.
        if error.context_mark and str(error.context).endswith(("quoted scalar", "simple key")):
            mark = error.context_mark
        offset = mark.index if mark else 0
        cause = _invisible_cause(text, offset) or " ".join(filter(None, (error.problem, error.context)))
        raise Unreadable(cause, offset, is_syntax="nesting" not in cause) from None
    except yaml.reader.ReaderError as error:
        offset = max(text.find(chr(error.character)), 0)
        raise Unreadable(
            f"YAML does not allow the control character U+{error.character:04X}", offset, is_syntax=True
        ) from None
    except UnicodeError:
        raise Unreadable("an escape sequence is not valid Unicode") from None


@lru_cache(maxsize=2048)
def build_once(text: str) -> Built:
    """Clusters and overlays repeat one another's documents word for word. The data is shared, so never change it."""
    return build(text)


def _invisible_cause(text: str, offset: int) -> str:
    """What pasting from a web page or a chat leaves behind, and the parser's own words do not name."""
    *_, previous, line = ["", *text[max(offset - 500, 0) : offset + 1].split("\n")]
    if line.endswith("\t") and not line.strip():
        return "a tab is used for indentation, where YAML allows only spaces"
    if text.startswith("```", offset):
        return "a Markdown code fence is not YAML"
    if "\xa0" in previous + line:
        return "a no-break space (U+00A0) on this line or the one above stands where YAML needs a space"
    return ""


def _build(next_event: Any) -> Built:
    root: list[Any] = []
    holder: Any = root
    key = _NO_KEY
    stack: list[tuple[Any, Any, Any]] = []
    anchors = _Anchors()
    merged: set[tuple[int, str]] = set()
    duplicates: list[tuple[str, int]] = []
    collections = 0
    resolved, most_entries = _resolved, limits.ENTRIES
    while event := next_event():
        kind = type(event)
        if kind is ScalarEvent:
            value = resolved.get(event.value, _NO_KEY) if event.implicit[0] else _NO_KEY
            if value is _NO_KEY:
                value = _scalar(event)
            if event.anchor:
                anchors.define(event.anchor, value)
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            stack.append((holder, key, event))
            holder, key = {} if kind is MappingStartEvent else [], _NO_KEY
            collections += 1
            if len(stack) > limits.DEPTH:
                raise _refusal(f"it is nested more than {limits.DEPTH} levels deep", event)
            if collections > limits.COLLECTIONS:
                raise _refusal(f"a document has more than {limits.COLLECTIONS:,} maps and lists", event)
            if event.anchor:
                anchors.open(event.anchor)
            continue
        elif kind is MappingEndEvent or kind is SequenceEndEvent:
            value = holder
            holder, key, event = stack.pop()
            if event.anchor:
                anchors.define(event.anchor, value)
        elif kind is AliasEvent:
            value = anchors.use(event, len(stack))
        else:
            continue

        if type(holder) is list:
            holder.append(value)
            if len(holder) > most_entries:
                raise _refusal(f"a list has more than {limits.ENTRIES:,} items", event)
        elif key is _NO_KEY:
            key = value if type(value) is str and value != "<<" else _key(value, event)
            if key in holder and (id(holder), key) not in merged:
                duplicates.append((key, event.start_mark.index))
            if len(holder) > most_entries or (duplicates and len(duplicates) > most_entries):
                raise _refusal(f"a map has more than {limits.ENTRIES:,} keys", event)
        else:
            if key is _MERGE:
                _merge(holder, value, merged, event)
            else:
                holder[key] = value
            key = _NO_KEY
    return Built(root[0] if root else None, duplicates)


def _scalar(event: Any) -> Any:
    text = event.value
    if len(text) > limits.SCALAR_CHARACTERS:
        raise _refusal(f"a value is longer than {limits.SCALAR_CHARACTERS:,} characters", event)
    if not event.implicit[0] and event.tag not in _TYPED_TAGS:
        return text
    try:
        value = resolve(text)
    except Unreadable as error:
        raise _refusal(error.cause, event) from None
    if len(text) < 64 and len(_resolved) < 100_000:
        _resolved[text] = value
    return value


def _key(value: Any, event: Any) -> Any:
    if isinstance(value, dict | list):
        raise _mistake("a key is itself a map or a list", event)
    if value == "<<":
        # yq writes the tag out.
        is_merge = type(event) is ScalarEvent and (event.implicit[0] or event.tag == "tag:yaml.org,2002:merge")
        return _MERGE if is_merge else value
    return as_text(value)


def _merge(holder: dict[str, Any], value: Any, merged: set[tuple[int, str]], event: Any) -> None:
    """Unlike in the YAML specification, a merge overrides the keys written before it."""
    for source in reversed(value) if isinstance(value, list) else [value]:
        if not isinstance(source, dict):
            raise _mistake("<< needs a map or a list of maps", event)
        holder.update(source)
        merged.update((id(holder), key) for key in source)


class _Anchors:
    """Aliases share their value, so a bomb costs nothing here. Its expanded size is what gets counted."""

    def __init__(self) -> None:
        self._values: dict[str, Any] = {}
        self._expanded = 0

    def open(self, name: str) -> None:
        self._values[name] = _NO_KEY

    def define(self, name: str, value: Any) -> None:
        self._values[name] = value

    def use(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._values:
            raise _mistake(f"the alias *{event.anchor} has no anchor in this document", event)
        value = self._values[event.anchor]
        if value is _NO_KEY:
            raise _refusal(f"the alias *{event.anchor} is inside its own anchor", event)
        level = [value]
        while level:
            depth += 1
            self._expanded += len(level)
            if self._expanded > limits.ALIASED_VALUES:
                raise _refusal(f"its aliases expand to more than {limits.ALIASED_VALUES:,} values", event)
            if depth > limits.DEPTH:
                raise _refusal(f"its aliases nest more than {limits.DEPTH} levels deep", event)
            level = [child for parent in level for child in children(parent)]
        return value


def children(value: Any) -> Any:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _mistake(cause: str, event: Any) -> Unreadable:
    return Unreadable(cause, event.start_mark.index, is_syntax=True)


def _refusal(cause: str, event: Any) -> Unreadable:
    return Unreadable(cause, event.start_mark.index)
