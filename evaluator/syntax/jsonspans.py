"""Spans for JSON, which allows line breaks, escapes and key lengths that YAML's parser refuses."""

import json

from ..patterns import regex
from .spans import Entry, Span

_TOKEN = regex(r'"[^"\\]*(?:\\.[^"\\]*)*"|[][{}]|[^\s,:\[\]{}"]+')


def outline_json(text: str, start: int, end: int) -> Span:
    """The spans of the valid JSON value between the two offsets."""
    top = Span(start, end)
    holders = [top]
    # The name, start and end of the key whose value comes next.
    key: tuple[str, int, int] | None = None
    for token in _TOKEN.finditer(text, start, end):
        holder, first = holders[-1], text[token.start()]
        if first in "]}":
            holders.pop().end = token.end()
        elif holder.is_map and key is None:
            key = (json.loads(token[0]) if "\\" in token[0] else token[0][1:-1], *token.span())
        else:
            span = Span(*token.span(), '"' if first == '"' else "", is_map=first == "{")
            name, key_start, key_end = key or (len(holder.entries), *token.span())
            holder.entries[name] = Entry(key_start, key_end, span)
            key = None
            if first in "[{":
                span.style = "flow"
                holders.append(span)
    return top.entries[0].value
