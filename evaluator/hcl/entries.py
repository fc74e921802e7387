"""The entries of lists and maps, some of which may be unknown or absent."""

from collections.abc import Iterator

from .values import (
    LIST,
    MAP,
    NOTHING,
    UNKNOWN,
    Failure,
    Mark,
    Value,
    listed,
    mapped,
    number_of,
    pieces_of,
    possibilities,
    scalar,
    spread,
    text_of,
    unknown,
)


def entries_of(collection: Value) -> Iterator[tuple[Value, Value, str]]:
    """Each key and value, in Terraform's order. The last is why that entry stands for any number of them."""
    if collection.kind not in (MAP, LIST, UNKNOWN):
        raise Failure(f"a {collection.kind} is used as a collection")
    if collection.kind == MAP:
        yield from _of_map(collection)
    elif collection.kind == LIST:
        yield from _of_list(collection)
    if collection.doubt:
        yield unknown(collection.doubt, collection.mark), unknown(collection.doubt, collection.mark), collection.doubt


def _of_map(collection: Value) -> Iterator[tuple[Value, Value, str]]:
    for key, entry in sorted(collection.data.items()):
        is_single = entry.is_spread and len(entry.options) == 1
        value = entry.options[0] if is_single else entry._replace(is_spread=False)
        yield scalar(key, entry.mark), value, entry.doubt if entry.is_spread else ""


def _of_list(collection: Value) -> Iterator[tuple[Value, Value, str]]:
    """From the first spread on, the positions are unknown. In a set, each item is its own key."""
    shifted = ""
    for index, item in enumerate(collection.data):
        doubt = item.doubt if item.is_spread else ""
        shifted = shifted or doubt
        position = unknown(shifted) if shifted else scalar(index)
        for each in (item.options or [unknown(doubt, item.mark)]) if doubt else [item]:
            yield each if collection.is_set else position, each, doubt


def entry_at(collection: Value, key: Value, mark: Mark) -> Value:
    """A spread, if it may not be there."""
    if key.is_vague:
        return spread(key.doubt, mark)
    if collection.kind == MAP:
        if text_of(key) not in collection.data and not collection.doubt:
            raise Failure(f"a map has no key {text_of(key)}")
        return collection.data.get(text_of(key)) or spread(collection.doubt, collection.mark)
    if collection.kind != LIST or collection.is_set:
        raise Failure(f"a {collection.kind} has no entry {text_of(key)}")
    index = number_of(key)
    if doubt := next((each.doubt for each in collection.data[: int(index) + 1] if each.is_spread), ""):
        return spread(doubt, mark)
    if not isinstance(index, int) or not 0 <= index < len(collection.data):
        raise Failure(f"a list has no item {index}")
    return collection.data[index]  # type: ignore[no-any-return]


def keyed(keys: list[Value], items: list[Value], is_grouped: bool, mark: Mark) -> Value:
    """The map that a for expression makes."""
    groups: dict[str, list[Value]] = {}
    vague = next((key for key in keys if key.is_vague), NOTHING)
    for key, item in zip(keys, items, strict=True):
        if not key.is_vague:
            groups.setdefault(text_of(key), []).append(item)
    entries = {}
    for name, group in groups.items():
        sure = [item for item in group if not item.is_spread]
        if len(sure) > 1 and not is_grouped:
            raise Failure("a for expression gives one key twice")
        if vague.doubt and (is_grouped or not sure):
            entries[name] = unknown(vague.doubt, mark)._replace(is_spread=not sure)
        elif is_grouped:
            entries[name] = listed(group, mark) if sure else spread(group[0].doubt, mark, [listed(group, mark)])
        else:
            options = (each for item in group for each in possibilities(item))
            entries[name] = sure[0] if sure else spread(group[0].doubt, group[0].mark, options)
    return mapped(entries, mark, vague.doubt)


def may_be(vague: Value, text: str) -> bool:
    """Whether a string could turn out to be this one, by its known start and end."""
    start, end = ("" if piece.doubt else piece.text for piece in (pieces_of(vague)[0], pieces_of(vague)[-1]))
    return text.startswith(start) and text.endswith(end)
