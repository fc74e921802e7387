"""One rule looking at one subject. It records which facts were read, and that is how findings get their lines."""

from functools import cache
from typing import Any

from ..facts.fact import ABSENT, Fact, Subject, fact_of
from ..kube.units import CPU, MEMORY, SECONDS, parse_duration, parse_quantity, show
from ..tree.expression import Name, Undecided, compiled, is_true
from ..tree.node import BINARY, CHART, KUBERNETES
from .rule import PLACEHOLDER, Choice, Rule

_ORIGINS = {CHART: " (the chart's default)", BINARY: " (the binary's default)", KUBERNETES: " (Kubernetes' default)"}


def param_fact(value: Any) -> Fact:
    """`250m` is a quarter of a core, `64Mi` memory and `5s` a time."""
    return _measured(value) if isinstance(value, str) and value[:1].isdigit() else Fact(value)


@cache
def _measured(value: str) -> Fact:
    if value.endswith("s") and (seconds := parse_duration(value)) is not None:
        return Fact(seconds, unit=SECONDS)
    quantity = parse_quantity(value)
    unit = CPU if value.endswith("m") else MEMORY if value[-1].isalpha() else ""
    return Fact(value) if quantity is None else Fact(quantity, unit=unit)


class Scope:
    def __init__(self, rule: Rule, subject: Subject) -> None:
        self.rule = rule
        self.subject = subject
        self.read: dict[str, Fact] = {}
        self._lets: dict[str, Fact] = {}

    def fact(self, dotted_name: str) -> Fact:
        return self._fact(tuple(dotted_name.split(".")))

    def _fact(self, name: Name) -> Fact:
        key = ".".join(name)
        if name[0] == "params":
            tuned = self.subject.tuning.get("params", {}).get(self.rule.id, {})
            return param_fact(tuned.get(name[1], self.rule.params[name[1]]))
        if key in self.rule.let:
            if key not in self._lets:
                self._lets[key] = self._let(key)
            return self._lets[key]
        if key in self.subject.facts:
            return self.subject.facts[key]
        if name[0] in self.subject.trees:
            node = self.subject.trees[name[0]].get(*name[1:])
            return fact_of(node, node.plain())
        return ABSENT

    def _let(self, key: str) -> Fact:
        """It is shown in the unit of the first fact behind it that has one."""
        expression = compiled(self.rule.let[key])
        units = (self._fact(name).unit for name in expression.names)
        return Fact(expression.evaluate(self._lookup), unit=next(filter(None, units), ""))

    def _lookup(self, name: Name) -> Any:
        aspect, name = (name[-1], name[:-1]) if name[-1].startswith("@") else ("", name)
        fact = self.read[".".join(name)] = self._fact(name)
        if fact.unknown:
            raise Undecided(f"{'.'.join(name)}: {fact.unknown}")
        return {"@origin": fact.origin, "@settable": fact.slot is not None}.get(aspect, fact.value)

    def evaluate(self, expression: str) -> Any:
        """Raises Undecided."""
        return compiled(expression).evaluate(self._lookup)

    def holds(self, condition: str) -> bool:
        """For wording and severity, where a doubt counts as no."""
        try:
            return not condition or is_true(self.evaluate(condition))
        except Undecided:
            return False

    def chosen(self, choices: list[Choice]) -> list[str]:
        return [choice.text for choice in choices if self.holds(choice.when)]

    def words(self, choices: list[Choice]) -> str:
        pieces = (piece if piece[:1] in ".," else f" {piece}" for piece in self.chosen(choices))
        text = " ".join("".join(pieces).split())
        return PLACEHOLDER.sub(lambda match: self._shown(match[1], match[2] == "origin"), text)

    def _shown(self, name: str, with_origin: bool) -> str:
        try:
            fact = self.read[name] = self.fact(name)
        except Undecided:
            return "an unknown value"
        return shown(fact.value, fact.unit) + (_ORIGINS.get(fact.origin, "") if with_origin else "")


def shown(value: Any, unit: str = "") -> str:
    if isinstance(value, list):
        items = [shown(item) for item in value]
        return listed(items if len(items) <= 4 else [*items[:3], f"{len(items) - 3} more"]) or "none"
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "none"}[value]
    return show(value, unit) if isinstance(value, int | float) else str(value)[:300]


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
