"""One rule looking at one subject. It records which facts were read, and that is how findings get their lines."""

from functools import cache, partial
from typing import Any

from ..facts.controller.resources import LIMIT_RANGE
from ..facts.fact import NOT_APPLICABLE, Fact, Subject, fact_of
from ..facts.vocabulary import terms
from ..knowledge.expression import READERS, Name, PartlyKnown, Undecided, compiled, is_true
from ..kube.units import show
from ..syntax.datafile import fail
from ..tree.node import BASE, BINARY, CHART, KUBERNETES, WRITTEN
from .parameters import parameter
from .rule import PLACEHOLDER, Choice, Rule

_ORIGINS = {
    CHART: " (the chart's default)",
    BASE: " (the remote base's default)",
    BINARY: " (the binary's default)",
    KUBERNETES: " (Kubernetes' default)",
    LIMIT_RANGE: " (a LimitRange's default)",
}


class Evaluation:
    def __init__(self, rule: Rule, subject: Subject) -> None:
        self.rule = rule
        self.subject = subject
        self.read: dict[str, Fact] = {}
        self.last_applied = True
        """Whether the fact that was read last, and so settled the answer, applies to the subject."""
        self._lets: dict[str, Fact] = {}

    def fact(self, dotted_name: str) -> Fact:
        return self._fact(tuple(dotted_name.split(".")), dotted_name, "")

    def unit(self, dotted_name: str) -> str:
        term = terms(self.subject.kind).get(dotted_name)
        return self.fact(dotted_name).unit or (term.unit if term else "")

    def _fact(self, name: Name, key: str, inside: str) -> Fact:
        """`inside` is the let that is being worked out. It sees only those before it, so it can extend a fact."""
        lets, subject = self.rule.let, self.subject
        if key in lets and not (inside and list(lets).index(key) >= list(lets).index(inside)):
            if key not in self._lets:
                self._lets[key] = self._let(key)
            return self._lets[key]
        if key in subject.facts:
            return subject.facts[key]
        if name[0] == "params":
            return self._parameter(name[1])
        if name[0] in READERS:
            return subject.setting(name[0], name[1]) if subject.setting else NOT_APPLICABLE
        if name[0] in subject.trees:
            node = subject.trees[name[0]].get(*name[1:])
            return fact_of(node, node.plain())
        return subject.fact(key) if key in terms(subject.kind) else NOT_APPLICABLE

    def _parameter(self, name: str) -> Fact:
        rule = self.rule
        tuned = self.subject.tuning.params.get(rule.id, {})
        fact = parameter(rule, name, tuned.get(name, rule.params[name]))
        return fact._replace(origin=WRITTEN if name in tuned or name in rule.configured else "rule")

    def _let(self, key: str) -> Fact:
        """It is shown in the unit of the first fact behind it that has one."""
        expression, vocabulary = compiled(self.rule.let[key]), terms(self.subject.kind)
        value = self.evaluate(self.rule.let[key], key)
        applies, unit = self.last_applied, ""
        for name in expression.names if type(value) in (int, float) else ():
            dotted = ".".join(name)
            known = self.read.get(dotted) or (self._parameter(name[1]) if name[0] == "params" else NOT_APPLICABLE)
            unit = unit or known.unit or (vocabulary[dotted].unit if dotted in vocabulary else "")
        return Fact(value, applies=applies, unit=unit)

    def _lookup(self, inside: str, name: Name) -> Any:
        name, key, aspect = _spelt_out(name)
        fact = self.read[key] = self._fact(name, key, inside)
        if name[0] != "params":
            self.last_applied = fact.applies
        if fact.unknown:
            raise Undecided(f"{key}: {fact.unknown}")
        if aspect:
            return fact.origin if aspect == "@origin" else fact.slot is not None
        if name[0] in self.subject.trees and (doubt := self.subject.trees[name[0]].get(*name[1:]).doubt()):
            raise PartlyKnown(f"{key}: {doubt}", fact.value)
        return fact.value

    def evaluate(self, expression: str, inside: str = "") -> Any:
        """`inside` is the let that it defines. Raises Undecided."""
        try:
            return compiled(expression).evaluate(partial(self._lookup, inside))
        except TimeoutError:
            cause = f"a pattern of matches() backtracks without end on {self.subject.heading}; simplify it"
            fail(self.rule.document, ("let", inside) if inside else ("when",), cause)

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
        if fact.unknown and fact.value is None:
            return "(version unknown)" if name == "version" else "an unknown value"
        return shown(fact.value, self.unit(name)) + (_ORIGINS.get(fact.origin, "") if with_origin else "")


@cache
def _spelt_out(name: Name) -> tuple[Name, str, str]:
    """Without its aspect, the same with dots, and the aspect."""
    plain, aspect = (name[:-1], name[-1]) if name[-1].startswith("@") else (name, "")
    return plain, ".".join(plain), aspect


def shown(value: Any, unit: str = "") -> str:
    if isinstance(value, list):
        items = [shown(item) for item in value]
        return listed(items if len(items) <= 4 else [*items[:3], f"{len(items) - 3} more"]) or "none"
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "none"}[value]
    return show(value, unit) if isinstance(value, int | float) else str(value)[:300]


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
