"""The objects in an export's JSON or YAML. It may have hundreds of megabytes, so they are built one at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..errors import Unreadable
from ..syntax.builder import build

_SPACE = re.compile(r"[\s,]*")
_ITEMS = re.compile(r'\{(?:\s*"\w+"\s*:\s*(?:"[^"]*"|\{[^{}]*\})\s*,)*\s*"items"\s*:\s*\[')
_KIND = re.compile(r'"?kind"?\s*:\s*"?(\w+)List\b')
_DOCUMENT = re.compile(r"^---[ \t]*\r?$", re.M)
_YAML_ITEMS = re.compile(r"^items:[ \t]*\r?\n(?=- )", re.M)
_ITEM_END = re.compile(r"\n(?=[^\s#])")
_UNUSED = "env|envFrom|args|command|volumes|volumeMounts|managedFields|conditions|tolerations|affinity|securityContext"
# As kubectl indents it. This is most of a pod, and the parser is slow.
_UNUSED_BLOCK = re.compile(rf"\n( +)(- )?(?:{_UNUSED}):\r?(?:\n\1(?(2)  )(?:  |- )[^\n]*|\n\r?(?=\n))+")


def objects_in(text: str) -> Iterator[tuple[str, Any]]:
    """Each with its kind. The API's own lists state that only once. Raises Unreadable."""
    parts = _json_parts(text) if text[:200].lstrip().startswith(("{", "[")) else _yaml_parts(text)
    for kind, data in parts:
        yield from _unpacked(kind, data)


def _unpacked(kind: str, data: Any) -> Iterator[tuple[str, Any]]:
    if type(data) is list:
        yield from (found for item in data if type(item) is dict for found in _unpacked(kind, item))
    elif type(data) is not dict:
        yield "", data
    elif "items" in data:
        yield from _unpacked(str(data.get("kind", "")).removesuffix("List"), data["items"] or [])
    else:
        yield str(data.get("kind", kind)), data


def _kind_of_items(head: str) -> str:
    stated = _KIND.search(head)
    return stated[1] if stated else ""


def _json_parts(text: str) -> Iterator[tuple[str, Any]]:
    position = _after_space(text, 0)
    while position < len(text):
        if head := _ITEMS.match(text, position, position + 2000):
            kind, position = _kind_of_items(head[0]), _after_space(text, head.end())
            while not text.startswith("]", position):
                item, position = _json_value(text, position)
                yield kind, item
            position = _after_the_list(text, position + 1)
        else:
            data, position = _json_value(text, position)
            yield "", data


def _after_the_list(text: str, position: int) -> int:
    """Passes over the keys that follow `items`."""
    position = _after_space(text, position)
    while not text.startswith("}", position):
        _, position = _json_value(text, position)
        _, position = _json_value(text, _after_space(text, position + 1))
    return _after_space(text, position + 1)


def _json_value(text: str, position: int) -> tuple[Any, int]:
    try:
        data, end = json.JSONDecoder().raw_decode(text, position)
    except json.JSONDecodeError as error:
        is_cut_off = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        raise Unreadable("its JSON is cut off" if is_cut_off else "it is not valid JSON", error.pos) from None
    except (RecursionError, ValueError):
        raise Unreadable("it holds a value that is too deep or too long", position) from None
    return data, _after_space(text, end)


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _yaml_parts(text: str) -> Iterator[tuple[str, Any]]:
    marks = list(_DOCUMENT.finditer(text))
    starts, ends = [0, *(each.end() for each in marks)], [*(each.start() for each in marks), len(text)]
    for start, end in zip(starts, ends, strict=True):
        # Exports that were appended to one file have no mark between them.
        lists = list(_YAML_ITEMS.finditer(text, start, end))
        for head in lists:
            kind, position = _kind_of_items(text[max(start, head.start() - 200) : head.start()]), head.end()
            while text.startswith("- ", position, end):
                following = _ITEM_END.search(text, position, end)
                stop = following.end() if following else end
                yield kind, _yaml_value(text, position, stop)
                position = stop
        if not lists and (data := _yaml_value(text, start, end)) is not None:
            yield "", data


def _yaml_value(text: str, start: int, end: int) -> Any:
    try:
        return build(_UNUSED_BLOCK.sub(r"\n\1\2unused: 0", text[start:end])).data
    except Unreadable:
        pass
    try:
        return build(text[start:end]).data
    except Unreadable as error:
        # The parser's own words may quote a value.
        raise Unreadable("it is not valid YAML", start + error.offset) from None
