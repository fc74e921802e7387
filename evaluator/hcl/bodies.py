"""The arguments and nested blocks of a block, as a value."""

from collections.abc import Iterator

from .entries import entries_of
from .expressions import Evaluator
from .parse import Attribute, Block
from .values import LIST, MAP, UNKNOWN, Value, listed, mapped, spread


def files_of(block: Block) -> set[str]:
    """Its own, and those that override it."""
    parts: list[Block | Attribute] = [block, *block.attributes.values(), *block.blocks]
    return {each.mark.source.path for each in parts}


def body_of(block: Block, evaluator: Evaluator, wanted: set[str] | None = None) -> Value:
    """A block as a map. Its nested blocks of each type, dynamic ones included, are a list."""
    attributes = {name: each for name, each in block.attributes.items() if wanted is None or name in wanted}
    entries = {name: evaluator.evaluate(attribute.expression) for name, attribute in attributes.items()}
    nested: dict[str, list[Value]] = {}
    for inner in block.blocks:
        name = inner.labels[0] if inner.type == "dynamic" and inner.labels else inner.type
        if wanted is None or name in wanted:
            made = _dynamic(inner, name, evaluator) if inner.type == "dynamic" else [body_of(inner, evaluator)]
            nested.setdefault(name, []).extend(made)
    entries |= {name: listed(items, items[0].mark) for name, items in nested.items() if items}
    return mapped(entries, block.heading)._replace(opening=block.braces, is_block=True)


def _dynamic(block: Block, name: str, evaluator: Evaluator) -> Iterator[Value]:
    attributes = block.attributes
    collection = evaluator.evaluate(attributes["for_each"].expression) if "for_each" in attributes else listed([])
    iterator = "".join(attributes["iterator"].expression.names[:1]) if "iterator" in attributes else name
    for key, value, doubt in entries_of(collection) if collection.kind in (MAP, LIST, UNKNOWN) else ():
        inner = evaluator.binding({iterator: mapped({"key": key, "value": value})})
        for content in block.blocks:
            evaluator.spend(content.heading)
            made = body_of(content, inner)
            yield spread(doubt, block.heading, [made]) if doubt else made
