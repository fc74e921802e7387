"""Finds the mistakes that would leave a rule or a profile silently doing nothing."""

import re
from collections.abc import Iterator
from typing import Any

from ..errors import suggest
from ..facts import vocabulary
from ..knowledge.profile import Profile, at_version, turning_points
from ..knowledge.versions import parse_range
from ..syntax.datafile import fail
from ..syntax.document import Document, Route
from ..tree.expression import Expression, Invalid, compiled
from .evaluation import param_fact
from .rule import PLACEHOLDER, Rule

_ORDERING = ("lt", "lte", "gt", "gte")


def check_rule(rule: Rule) -> None:
    facts = {name: term.type for name, term in vocabulary.terms(rule.subject).items()}
    types = facts | {f"params.{name}": _type(param_fact(value).value) for name, value in rule.params.items()}

    def known(name: str, route: Route, choices: dict[str, str] = types) -> None:
        if name not in choices and name.partition(".")[0] not in vocabulary.trees(rule.subject):
            hint = suggest(name, choices) or " Text goes in single quotes, and numbers in backticks."
            fail(rule.document, route, f"a {rule.subject} has no fact {name}.{hint}")

    def expression(text: str, route: Route) -> None:
        parsed = _compile(rule.document, text, route)
        for name in parsed.names:
            known(".".join(name), route)
        for operator, *sides in parsed.comparisons:
            kinds = {_side_type(side, types) for side in sides} - {"any", "null"}
            if len(kinds) > 1 or (operator in _ORDERING and kinds - {"number"}):
                fail(
                    rule.document, route, f"this compares a {' with a '.join(sorted(kinds))}, which JMESPath gets wrong"
                )

    for name, text in rule.let.items():
        expression(text, ("let", name))
        types[name] = "any"
    expression(rule.when, ("when",))
    for level, text in rule.levels.items():
        expression(text, (f"{level}_when",))
    for name, text in rule.fix.items():
        known(name, ("fix", name), facts)
        expression(text, ("fix", name))
    for key, choices in (("at", rule.at), ("message", rule.message), ("cure", rule.cure)):
        for index, choice in enumerate(choices):
            if choice.when:
                expression(choice.when, (key, index))
            for name, style in [(choice.text, "")] if key == "at" else PLACEHOLDER.findall(choice.text):
                known(name, (key, index))
                if style not in ("", "origin"):
                    fail(rule.document, (key, index), f"there is no format :{style}; the only one is :origin")
    for index, name in enumerate(rule.measures):
        known(name, ("measures", index), facts)
    for index, symptom in enumerate(rule.symptoms):
        try:
            re.compile(symptom)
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


def check_profile(profile: Profile) -> None:
    """What the schema cannot see: references between the parts, expressions, and each version's merged facts."""
    document = profile.document
    for route, key, value in _entries(profile.data, ()):
        if key in ("if", "unknownIf", "upgradedIf") and "defaults" not in route:
            _compile(document, value, (*route, key))
        elif route[-1:] == ("versions",) and "defaults" not in route and not parse_range(key):
            fail(document, (*route, key), f"{key} is not a range of versions, such as <1.2.0")
    for component in profile.components:
        for version in (None, *turning_points(component.spec)):
            election = at_version(component.spec, version).get("election", "none")
            if isinstance(election, dict) and (fault := _election_fault(election)):
                fail(
                    document, ("components", component.name, "election"), fault + (f" at {version}" if version else "")
                )
    names = [component.name for component in profile.components]
    for chart in profile.charts:
        for version in (None, *turning_points(chart.spec)):
            for key, workload in at_version(chart.spec, version).get("workloads", {}).items():
                route = ("charts", chart.name, "workloads", key)
                if (name := workload.get("component", key)) not in names:
                    fail(document, route, f"there is no component {name}.{suggest(name, names)}")
                if not {"name", "container"} <= workload.keys():
                    fail(document, route, "a workload needs a name and a container")
    if (name := profile.crds.get("marker", {}).get("ofChart")) and name not in profile.data.get("charts", {}):
        fail(document, ("crds", "marker", "ofChart"), f"there is no chart {name}")


def _election_fault(election: dict[str, Any]) -> str:
    for key in ("default", "lease", "renew", "retry"):
        if key not in election:
            return f"election needs {key}"
    for key in ("lease", "renew", "retry"):
        timing = election[key]
        if timing == "unknown":
            continue
        if "of" not in timing and "default" not in timing:
            return f"{key} needs a default, or `of` and `times`"
        if "of" in timing and ("times" not in timing or "of" in election[timing["of"]]):
            return f"{key} needs `times`, and must follow a timing that has its own default"
    return ""


def _entries(data: Any, route: Route) -> Iterator[tuple[Route, str, Any]]:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        if isinstance(key, str) and value is not None:
            yield route, key, value
        yield from _entries(value, (*route, key))
