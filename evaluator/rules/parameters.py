"""A rule's parameters, which take the unit of the facts that they meet."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from ..facts.fact import Fact
from ..facts.vocabulary import terms
from ..knowledge.expression import Name, compiled, names_in
from ..kube.units import CPU, MEMORY, SECONDS, parse_duration, parse_quantity
from .rule import Rule


def parameter(rule: Rule, name: str, value: Any) -> Fact:
    """`1m` is a minute beside a time, and a thousandth of a core anywhere else."""
    if not isinstance(value, str) or not value[:1].isdigit():
        return Fact(value)
    if value.endswith(("m", "h")) and unit_of(rule, name) == SECONDS:
        seconds = parse_duration(value)
        return Fact(value) if seconds is None else Fact(seconds, unit=SECONDS)
    return _by_its_suffix(value)


@cache
def _by_its_suffix(text: str) -> Fact:
    if text.endswith("s") and (seconds := parse_duration(text)) is not None:
        return Fact(seconds, unit=SECONDS)
    if (quantity := parse_quantity(text)) is None:
        return Fact(text)
    if text.endswith("m"):
        return Fact(quantity, unit=CPU)
    return Fact(quantity, unit=MEMORY if text[-1].isalpha() else "")


def misfit(rule: Rule, name: str, value: Any) -> str:
    """Why a value cannot take the place of the rule's own; empty if it can."""
    given, own, unit = parameter(rule, name, value), parameter(rule, name, rule.params[name]), unit_of(rule, name)
    is_other_type = any(isinstance(given.value, kind) != isinstance(own.value, kind) for kind in (str, list, bool))
    if is_other_type or (unit and given.unit and given.unit != unit):
        return f"{name} must be a value such as {rule.params[name]}"
    return ""


@cache
def unit_of(rule: Rule, name: str) -> str:
    """That of the facts which the parameter is compared with or written to. Empty unless they have one in common."""
    vocabulary, units = terms(rule.subject), set()
    for meeting in _meetings(rule):
        if ("params", name) in meeting:
            units |= {vocabulary[key].unit for key in map(".".join, meeting) if key in vocabulary} - {""}
    return units.pop() if len(units) == 1 else ""


def _meetings(rule: Rule) -> Iterator[set[Name]]:
    """The names in each comparison and in each fix, with those behind a `let` in its place."""
    lets: dict[Name, set[Name]] = {}

    def spelt_out(names: list[Name]) -> set[Name]:
        return {each for name in names for each in lets.get(name, {name})}

    for key, text in rule.let.items():
        lets[key,] = spelt_out(compiled(text).names)
    for text in (*rule.let.values(), rule.when, *rule.levels.values()):
        yield from (spelt_out(names_in(left) + names_in(right)) for _, left, right in compiled(text).comparisons)
    for fact, text in rule.fix.items():
        yield spelt_out(compiled(text).names) | {tuple(fact.split("."))}
