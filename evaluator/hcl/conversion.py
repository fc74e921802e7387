"""What Terraform's types do to values. Values carry no type, so it is told from what they hold."""

from collections.abc import Iterable

from .values import (
    BOOL,
    COLLECTION,
    LIST,
    MAP,
    NULL,
    NUMBER,
    STRING,
    STRUCTURE,
    UNKNOWN,
    Failure,
    Mark,
    Value,
    as_string,
    doubt_in,
    listed,
    number_of,
    plain,
    possibilities,
    scalar,
    spread,
    text_of,
    truth_of,
    unknown,
)


def to_number(value: Value) -> Value:
    if value.kind in (NULL, NUMBER) or value.is_vague:
        return unknown(value.doubt, value.mark) if value.doubt else value
    return scalar(number_of(value), value.mark)._replace(pieces=value.pieces)


def to_bool(value: Value) -> Value:
    if value.kind in (NULL, BOOL) or value.is_vague:
        return unknown(value.doubt, value.mark) if value.doubt else value
    return scalar(truth_of(value), value.mark)._replace(pieces=value.pieces)


def to_string(value: Value) -> Value:
    if value.kind == UNKNOWN:
        return value._replace(options=tuple(to_string(each) for each in value.options if each.kind not in (LIST, MAP)))
    return value if value.kind == NULL else as_string(value)


def to_collection(value: Value, kind: str) -> Value:
    """A list or a map, all of whose entries have one type."""
    if value.kind in (NULL, UNKNOWN):
        return value
    if value.kind != kind:
        raise Failure(f"a {value.kind} is used as a {kind}")
    return with_children(value, unified(value.children()))._replace(typing=COLLECTION, is_set=False)


def with_children(value: Value, children: Iterable[Value]) -> Value:
    return value._replace(data=dict(zip(value.data, children, strict=True)) if value.kind == MAP else list(children))


def as_set(items: Iterable[Value], mark: Mark | None = None) -> Value:
    """Without repeats, and in the order in which Terraform goes through a set."""
    items = unified(items)
    if len(items) > 1 and (doubt := next(filter(None, map(doubt_in, items)), "")):
        items = [spread(doubt, mark, (each for item in items for each in possibilities(item)))]
    elif len(items) > 1:
        items = sorted({repr(plain(item)): item for item in reversed(items)}.values(), key=_rank)
    return listed(items, mark)._replace(is_set=True, typing=COLLECTION)


def _rank(item: Value) -> tuple[str, object]:
    return ("~", 0) if item.kind == NULL else (item.kind, _hashed(item) if item.kind in (LIST, MAP) else item.data)


def _hashed(value: Value) -> str:
    """The text by which the library go-cty orders lists and objects in a set."""
    if value.kind not in (LIST, MAP):
        return "~" if value.kind == NULL else f'"{value.data}"' if value.kind == STRING else text_of(value)
    children = value.data if value.kind == LIST else [value.data[key] for key in sorted(value.data)]
    return "".join(["<", *(f"{_hashed(child)};" for child in children), ">"])


def unified(values: Iterable[Value]) -> list[Value]:
    """Converted to one type. What is unknown is taken to fit, and what cannot be converted is left as it is."""
    values = list(values)
    known = [each for value in values for each in possibilities(value) if each.kind not in (NULL, UNKNOWN)]
    kinds = {each.kind for each in known}
    if STRING in kinds and kinds <= {STRING, NUMBER, BOOL}:
        return list(map(to_string, values))
    shapes = [each for each in values if each.kind in (LIST, MAP)]
    if kinds not in ({LIST}, {MAP}) or sum(each.kind != NULL for each in values) < 2:
        return values
    converted = iter(_unified_shapes(shapes))
    return [next(converted) if each.kind in kinds else each for each in values]


def _unified_shapes(shapes: list[Value]) -> list[Value]:
    """Entry by entry if they all have the same keys, or else all entries to one type."""
    keys = [list(each.data) if each.kind == MAP else range(len(each.data)) for each in shapes]
    is_sure = len(shapes) > 1 and all(each.typing and not each.open_end for each in shapes)
    if len(set(map(frozenset, keys))) == 1 and all(each.typing != COLLECTION for each in shapes):
        columns = {key: unified(each.data[key] for each in shapes) for key in keys[0]}
        rows = ([columns[key][row] for key in own] for row, own in enumerate(keys))
        typing = STRUCTURE if is_sure else ""
        return [with_children(each, row)._replace(typing=typing) for each, row in zip(shapes, rows, strict=True)]
    pool = iter(unified(child for each in shapes for child in each.children()))
    converted = [with_children(each, [next(pool) for _ in each.data]) for each in shapes]
    if any(each.is_set for each in shapes) and all(each.is_set or each.typing == STRUCTURE for each in shapes):
        return [as_set(each.data, each.mark) for each in converted]
    return [each._replace(typing=COLLECTION, is_set=False) for each in converted]


def have_one_type(one: Value, other: Value) -> bool | None:
    """Of two values with the same content; None if it cannot be told. A list is never equal to a tuple."""
    if one.kind not in (LIST, MAP) or one is other:
        return True
    if not one.typing or not other.typing:
        return None
    if (one.typing, one.is_set) != (other.typing, other.is_set):
        return False
    keys = one.data if one.kind == MAP else range(len(one.data))
    verdicts = {have_one_type(one.data[key], other.data[key]) for key in keys}
    if False in verdicts:
        return False
    return None if None in verdicts or (one.typing == COLLECTION and not keys) else True


def as_decoded(value: Value) -> Value:
    """YAML and JSON know only tuples and objects."""
    if value.kind not in (LIST, MAP):
        return value
    return with_children(value, map(as_decoded, value.children()))._replace(typing=STRUCTURE, is_set=False)
