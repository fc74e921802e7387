"""Finds the mistakes that would leave a rule silently doing nothing."""

import re
from typing import Any

from ..errors import suggest
from ..facts import vocabulary
from ..knowledge.expression import READERS, Expression, Invalid, compiled
from ..syntax.datafile import fail
from ..syntax.document import Document, Route
from .parameters import parameter
from .rule import PLACEHOLDER, Rule

_ORDERING = ("lt", "lte", "gt", "gte")


def check_rule(rule: Rule) -> None:
    facts = {name: term.type for name, term in vocabulary.terms(rule.subject).items()}
    conditions: list[tuple[Route, str]] = [(("let", name), text) for name, text in rule.let.items()]
    conditions.append((("when",), rule.when))
    conditions += [((f"{level}_when",), text) for level, text in rule.levels.items()]
    # The units of parameters are read from these, so they must compile first.
    for route, text in (*conditions, *((("fix", name), text) for name, text in rule.fix.items())):
        _compile(rule.document, text, route)
    types = facts | {f"params.{name}": _type(parameter(rule, name, value).value) for name, value in rule.params.items()}

    def known(name: str, route: Route, choices: dict[str, str] = types) -> None:
        if name not in choices and name.partition(".")[0] not in vocabulary.trees(rule.subject):
            hint = suggest(name, choices) or " Text goes in single quotes, and numbers in backticks."
            fail(rule.document, route, f"a {rule.subject} has no fact {name}.{hint}")

    def expression(text: str, route: Route) -> None:
        parsed = _compile(rule.document, text, route)
        for name in parsed.names:
            if name[0] not in READERS or "container" not in vocabulary.trees(rule.subject):
                known(".".join(name), route)
        for operator, *sides in parsed.comparisons:
            kinds = {_side_type(side, types) for side in sides} - {"any", "null"}
            if len(kinds) > 1 or (operator in _ORDERING and kinds - {"number"}):
                compared = " with a ".join(sorted(kinds))
                fail(rule.document, route, f"this compares a {compared}, which JMESPath gets wrong")

    for route, text in conditions:
        expression(text, route)
        # A let is known only to what comes after it.
        if route[0] == "let":
            types[str(route[1])] = "any"
    for key, by_fact in (("fix", rule.fix), ("guessed", rule.guessed)):
        for name, text in by_fact.items():
            known(name, (key, name), facts)
            expression(text, (key, name))
    for key, choices in (("at", rule.at), ("message", rule.message), ("cure", rule.cure)):
        for index, choice in enumerate(choices):
            if choice.when:
                expression(choice.when, (key, index))
            for name, style in [(choice.text, "")] if key == "at" else PLACEHOLDER.findall(choice.text):
                known(name, (key, index))
                if style not in ("", "origin"):
                    fail(rule.document, (key, index), f"there is no format :{style}; the only one is :origin")
    for key, names in (("measures", rule.measures), ("higher_is_worse", rule.higher_is_worse)):
        for index, name in enumerate(names):
            known(name, (key, index), facts)
    for index, choice in enumerate(rule.basis):
        if choice.when:
            expression(choice.when, ("basis", index))
    for index, weighed in enumerate(rule.weighs):
        known(weighed.fact, ("weighs", index, "fact"), facts)
        if weighed.seen:
            known(weighed.seen, ("weighs", index, "seen"), facts)
        for name in weighed.against:
            known(name, ("weighs", index, "against"))
        for name in (weighed.fact, *weighed.against):
            if types.get(name) != "number" or name in rule.let:
                fail(rule.document, ("weighs", index), f"{name} is not a fact or a parameter that holds a number")
        for key, text in (("when", weighed.when), ("warn_if", weighed.warn_if)):
            if text:
                expression(text, ("weighs", index, key))
    for index, symptom in enumerate(rule.symptoms):
        try:
            re.compile(symptom.line)
            re.compile(symptom.unless)
        except re.error as error:
            fail(rule.document, ("symptoms", index), f"not a regular expression: {error}")


def _compile(document: Document, text: str, route: Route) -> Expression:
    try:
        return compiled(text)
    except Invalid as error:
        fail(document, route, str(error))


def _type(value: Any) -> str:
    names = {bool: "boolean", int: "number", float: "number", str: "string", list: "list", type(None): "null"}
    return names.get(type(value), "any")


def _side_type(side: Any, types: dict[str, str]) -> str:
    if side["type"] == "literal":
        return _type(side["value"])
    return types.get(".".join(side["value"]), "any") if side["type"] == "name" else "any"
