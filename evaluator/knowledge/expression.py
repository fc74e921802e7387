"""JMESPath whose names are looked up through a function, so that the caller learns what an expression read.

A lookup may raise Undecided. `&&` and `||` still decide when their other side settles the answer.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import cache
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions, signature
from jmespath.visitor import Options, TreeInterpreter

from ..kube.units import parse_duration, parse_quantity
from ..patterns import search_in_time
from .versions import in_range, parse_version

Name = tuple[str, ...]
Lookup = Callable[[Name], Any]
ASPECTS = ("origin", "settable")
"""Functions of a fact rather than of its value: `origin(a.b)` looks up the name (a, b, "@origin")."""
READERS = ("flag()", "env()")
"""`flag('--a')` looks up the name ("flag()", "--a")."""

# The first child of these is read at the current level, and the others in its results.
_CHAINS = {"subexpression", "index_expression", "projection", "value_projection", "filter_projection", "pipe"}
_EMPTY: tuple[object, ...] = ("", [], {})
_NUMBER: Any = {"types": ["number"]}
_SCALAR: Any = {"types": ["string", "number", "null"]}


class Undecided(Exception):
    """The answer depends on something that is not known."""


class PartlyKnown(Undecided):
    """A map or a list may hold more than is `known`. What a search finds in it is still there."""

    def __init__(self, reason: str, known: Any) -> None:
        super().__init__(reason)
        self.known = known


class Invalid(Exception):
    """The expression could never work."""


class _Functions(Functions):
    @signature(_NUMBER, _NUMBER)
    def _func_add(self, left: float, right: float) -> float:
        return left + right

    @signature(_NUMBER, _NUMBER)
    def _func_subtract(self, left: float, right: float) -> float:
        return left - right

    @signature(_NUMBER, _NUMBER)
    def _func_multiply(self, left: float, right: float) -> float:
        return left * right

    @signature(_NUMBER, _NUMBER)
    def _func_divide(self, left: float, right: float) -> float:
        return left / right if right else math.inf

    @signature({"types": ["string", "null"]}, {"types": ["string"]})
    def _func_matches(self, text: str | None, pattern: str) -> bool:
        return text is not None and search_in_time(pattern, text)

    @signature(_SCALAR)
    def _func_quantity(self, text: str | float | None) -> float | None:
        return None if text is None else parse_quantity(str(text))

    @signature(_SCALAR)
    def _func_duration(self, text: str | float | None) -> float | None:
        return None if text is None else parse_duration(str(text))

    @signature({"types": ["string", "null"]}, {"types": ["string"]})
    def _func_in_range(self, text: str | None, wanted: str) -> bool | None:
        version = parse_version(text or "")
        return in_range(version, wanted) if version else None

    @signature({"types": []})
    def _func_surely(self, value: Any) -> bool:
        return is_true(value)


class _Interpreter(TreeInterpreter):
    lookup: Lookup
    _takes_what_is_known = False

    def visit(self, node: Any, value: Any) -> Any:
        """The library's own passes on any number of arguments, which is slow for so small a step."""
        return _VISITS[node["type"]](self, node, value)

    def visit_name(self, node: Any, value: Any) -> Any:
        try:
            return self.lookup(node["value"])
        except PartlyKnown as part:
            if self._takes_what_is_known:
                return part.known
            raise

    def visit_filter_projection(self, node: Any, value: Any) -> Any:
        return self._search(super().visit_filter_projection, node, value)

    def visit_function_expression(self, node: Any, value: Any) -> Any:
        call = super().visit_function_expression
        if node["value"] == "contains":
            return self._search(call, node, value)
        try:
            return call(node, value)
        except Undecided:
            if node["value"] == "surely":
                return False
            raise

    def _search(self, visit: Callable[[Any, Any], Any], node: Any, value: Any) -> Any:
        try:
            return visit(node, value)
        except PartlyKnown:
            self._takes_what_is_known = True
            try:
                found = visit(node, value)
            finally:
                self._takes_what_is_known = False
            if not is_true(found):
                raise
            return found

    def visit_and_expression(self, node: Any, value: Any) -> Any:
        return self._either(node, value, settled_by=False)

    def visit_or_expression(self, node: Any, value: Any) -> Any:
        return self._either(node, value, settled_by=True)

    def _either(self, node: Any, value: Any, settled_by: bool) -> Any:
        left, right = node["children"]
        try:
            first = self.visit(left, value)
        except Undecided:
            second = self.visit(right, value)
            # As a default (`a || 5`), the second side says nothing about the first.
            if is_true(second) is settled_by and (second is True or not settled_by):
                return second
            raise
        return first if is_true(first) is settled_by else self.visit(right, value)


_VISITS = {
    name[len("visit_") :]: getattr(_Interpreter, name) for name in dir(_Interpreter) if name.startswith("visit_")
}
_interpreter = _Interpreter(Options(custom_functions=_Functions()))


def is_true(value: Any) -> bool:
    return value is True or not (value is None or value is False or value in _EMPTY)


class Expression:
    def __init__(self, text: str) -> None:
        self.names: list[Name] = []
        self.comparisons: list[tuple[str, Any, Any]] = []
        """Each operator with its two sides, for the caller's type checks."""
        try:
            self._tree = self._rewrite(jmespath.compile(text).parsed, True)
        except (JMESPathError, RecursionError) as error:
            raise Invalid(str(error).splitlines()[0].removesuffix(", for expression:")) from None

    def evaluate(self, lookup: Lookup) -> Any:
        outer = getattr(_interpreter, "lookup", lookup)
        _interpreter.lookup = lookup
        try:
            return _interpreter.visit(self._tree, {})
        except (JMESPathError, TypeError, OverflowError, ValueError, RecursionError) as error:
            raise Undecided(f"the condition cannot be evaluated on these values: {error}") from None
        finally:
            _interpreter.lookup = outer

    def _rewrite(self, node: Any, at_root: bool) -> Any:
        """Turns each dotted name at the root into one lookup. `params.x` is in reach inside filters too."""
        if not isinstance(node, dict):
            return node
        kind, children = node["type"], node["children"]
        name = _leading_name(node)
        if name in (("true",), ("false",), ("null",)):
            raise Invalid(f"{name[0]} is read as a field name; write `{name[0]}` in backticks")
        if name and (at_root or name[0] == "params"):
            self.names.append(name)
            found = {"type": "name", "value": name, "children": []}
            rest = [self._rewrite(child, False) for child in children[len(name) :]]
            return {**node, "children": [found, *rest]} if rest else found
        if kind == "slice" and children[2] == 0:
            raise Invalid("the step of a slice cannot be 0")
        if kind == "function_expression":
            if node["value"] in ASPECTS:
                return self._aspect(node["value"], children)
            if f"{node['value']}()" in READERS:
                return self._reader(node["value"], children)
            _check_call(node["value"], len(children))
        if kind == "subexpression" and children[0]["type"] == "not_expression":
            raise Invalid("!a.b means (!a).b; write !(a.b)")
        inner = kind in _CHAINS
        rewritten = [
            self._rewrite(child, at_root and kind != "expref" and not (inner and index))
            for index, child in enumerate(children)
        ]
        if kind == "comparator":
            self.comparisons.append((node["value"], *rewritten))
        return {**node, "children": rewritten}

    def _aspect(self, aspect: str, arguments: list[Any]) -> Any:
        name = _leading_name(arguments[0]) if len(arguments) == 1 else ()
        if not name:
            raise Invalid(f"{aspect}() takes the name of one fact")
        self.names.append(name)
        return {"type": "name", "value": (*name, f"@{aspect}"), "children": []}

    def _reader(self, function: str, arguments: list[Any]) -> Any:
        if [(each["type"], type(each.get("value"))) for each in arguments] != [("literal", str)]:
            raise Invalid(f"{function}() takes one name in single quotes")
        self.names.append((f"{function}()", arguments[0]["value"]))
        return {"type": "name", "value": self.names[-1], "children": []}


def names_in(node: Any) -> list[Name]:
    """Those that one side of a comparison reads."""
    if not isinstance(node, dict):
        return []
    return [node["value"]] if node["type"] == "name" else [name for each in node["children"] for name in names_in(each)]


def _leading_name(node: Any) -> Name:
    name: list[str] = []
    for part in node["children"] if node["type"] == "subexpression" else [node]:
        if part["type"] != "field":
            break
        name.append(part["value"])
    return tuple(name)


def _check_call(name: str, count: int) -> None:
    table: dict[str, Any] = _Functions.FUNCTION_TABLE
    if name not in table:
        raise Invalid(f"there is no function {name}()")
    wanted = table[name]["signature"]
    if count < len(wanted) or (count > len(wanted) and not wanted[-1].get("variadic")):
        raise Invalid(f"{name}() takes {len(wanted)} arguments, not {count}")


@cache
def compiled(text: str) -> Expression:
    return Expression(text)


@cache
def values_path(text: str) -> Name:
    """The keys of a path such as `.params."a.b"`."""
    return tuple(quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|([^."]+)', text))
