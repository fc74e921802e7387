"""A predicted container's arguments and variables, and the values through which more can be added."""

from collections.abc import Callable

from ..knowledge.conventions import words
from ..knowledge.expression import Undecided
from ..knowledge.versioned import Spec
from ..syntax.document import Place
from ..tree.node import CHART, Node, assembled, unseen
from .expansion import NOT_MODELLED
from .values import Values

_Maker = Callable[[str, Node], Node]


class Inlets(Node):
    """A container's `args` or `env`, which also knows the values that would add to it."""

    __slots__ = ("extra", "extra_is_map", "named")

    def __init__(self) -> None:
        super().__init__([], None, CHART)
        self.rest = NOT_MODELLED
        self.named: dict[str, Place] = {}
        """The value that sets each flag or variable which has one of its own."""
        self.extra: Node | None = None
        """The list or map that takes any other, such as `extraArgs`."""
        self.extra_is_map = False


class FlagValue(Node):
    """An argument `--flag=value` whose place holds the value alone."""

    __slots__ = ()


def inlets_of(values: Values, entries: list[str | Spec], name_key: str) -> Inlets:
    """`name_key` is `flag` for arguments and `name` for variables."""
    inlets = Inlets()
    make = _argument if name_key == "flag" else _variable
    items: list[Node] = []
    for entry in entries:
        if isinstance(entry, str):
            items.append(Node(entry, None, CHART))
            continue
        try:
            if "if" in entry and not values.holds(entry["if"]):
                continue
            doubt = ""
        except Undecided as reason:
            doubt = str(reason)
        source = values.read(next((entry[key] for key in ("list", "map", "value", "switch") if key in entry), None))
        source = source.blurred(doubt)
        if name_key not in entry:
            inlets.extra, inlets.extra_is_map = source, "map" in entry
            items += _extras(source, entry, make)
            continue
        if source.place:
            inlets.named[entry[name_key]] = source.place
        if (value := _rendered_value(entry, source)) is not None:
            items.append(make(entry[name_key], value))
    inlets.parts = items
    return inlets


def _rendered_value(entry: Spec, source: Node) -> Node | None:
    """What the chart writes for one flag or variable. None if it leaves it out."""
    if "value" in entry and "switch" not in entry:
        return source if source.text or source.unknown else None
    if "switch" in entry and not source.truthy and not source.unknown:
        return None
    return Node(True, source.place, source.origin, source.unknown)


def _extras(source: Node, entry: Spec, make: _Maker) -> list[Node]:
    """The arguments or variables that a list or a map in the values adds."""
    doubt = source.misfit(dict if "map" in entry else list) or source.rest
    # An empty value of the wrong type renders nothing.
    items = [unseen(doubt, source.place)] if doubt and (source.unknown or source.rest or source.truthy) else []
    if "list" in entry:
        return items + source.elements()
    for key, value in sorted(source.items(), key=lambda item: item[0]):
        name = key.partition(entry["cut"])[0] if "cut" in entry else key
        name = words(name) if entry.get("spelling") == "kebab" else name
        empty = entry.get("empty", "value") if not value.truthy and not value.unknown else "value"
        if empty != "omit":
            is_bare = make is _argument and (empty == "bare" or not (value.text or value.unknown))
            prefix = "--" if make is _argument else ""
            items.append(make(prefix + name, Node(True, value.place, value.origin) if is_bare else value))
    return items


def _argument(flag: str, value: Node) -> Node:
    return FlagValue(f"{flag}={value.text}", value.place, value.origin, value.unknown)


def _variable(name: str, value: Node) -> Node:
    return assembled({"name": Node(name), "value": value})
