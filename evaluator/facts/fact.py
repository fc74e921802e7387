"""Facts, the slots where they can be written, and the subjects that hold them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..syntax.document import Location, Place
from ..tree.node import BINARY, WRITTEN, Node

VALUE = "value"
TEXT = "text"
FLAG = "flag"
NEW_FLAG = "new flag"
NEW_VARIABLE = "new variable"


class Slot(NamedTuple):
    """Where and how a fact is set."""

    place: Place
    form: str = VALUE
    """A plain value, a string, a whole `--flag=value` item, or an item to add to the list at `place`."""
    name: str = ""
    """The flag or variable."""
    spelling: str = ""
    """For a timing: `duration`, `seconds` or `milliseconds`."""
    scale: float = 1
    """The written value for each unit of the fact, where one knob drives several timings."""
    negated: bool = False
    repeat: tuple[Any, ...] = ()
    """The chart's default items, which a list written here replaces."""
    refusal: str = ""
    """Why `fix` must not write here."""


class Fact(NamedTuple):
    value: Any = None
    """In base units: cores, bytes and seconds."""
    place: Place | None = None
    origin: str = BINARY
    unit: str = ""
    unknown: str = ""
    slot: Slot | None = None


ABSENT = Fact()
Facts = dict[str, Fact]
_NO_NODES: Mapping[str, Node] = {}


class Subject(NamedTuple):
    kind: str
    facts: Mapping[str, Fact]
    heading: str
    """What the text report groups its findings under."""
    identity: str
    """Tells it from its neighbours in a file, whatever lines move."""
    place: Place | Location
    """Where a finding lands if its fact has no place."""
    files: frozenset[str]
    names: tuple[str, ...] = ()
    """Everything that configuration may call it."""
    trees: Mapping[str, Node] = _NO_NODES
    """Raw data that rules can reach, by the first word of its name."""
    tuning: Mapping[str, Any] = _NO_NODES
    """Its profile's `params`, `waive` and `advice`."""
    annotations: Node = Node()


def slot_of(node: Node, form: str = VALUE, name: str = "") -> Slot | None:
    return Slot(node.place, form, name) if node.place else None


def fact_of(node: Node, value: Any, unit: str = "", origin: str = "") -> Fact:
    """A fact that is written, or would be, at this node."""
    return Fact(value, node.place, origin or node.origin, unit, node.unknown, slot_of(node))


def derived(value: Any, unit: str, *inputs: Fact) -> Fact:
    """Pass a function as `value` if it can only be computed when the inputs are known."""
    if unknown := next((fact for fact in inputs if fact.unknown), None):
        return Fact(None, unknown.place, unit=unit, unknown=unknown.unknown)
    if callable(value):
        value = None if any(fact.value is None for fact in inputs) else value(*(fact.value for fact in inputs))
    return Fact(value, next((fact.place for fact in inputs if fact.origin == WRITTEN), None), unit=unit)


def agreed(variants: list[Facts], reason: str) -> Facts:
    """The facts of the last variant, unknown wherever another differs."""
    facts = dict(variants[-1])
    for name, fact in facts.items():
        others = [variant.get(name, ABSENT) for variant in variants[:-1]]
        if any(other.value != fact.value or other.unknown for other in others):
            facts[name] = fact._replace(value=None, unknown=fact.unknown or reason)
        elif fact.slot and any(other.slot != fact.slot for other in others):
            facts[name] = fact._replace(slot=fact.slot._replace(refusal=reason))
    return facts
