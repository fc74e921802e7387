"""Evaluates expressions and templates. What the files do not give is unknown, and the rest still counts."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol

from ..syntax.document import Source
from .functions import FUNCTIONS, call
from .parse import Expr
from .values import (
    HOLE,
    LIST,
    MAP,
    NULL,
    UNKNOWN,
    Failure,
    Mark,
    Piece,
    Refusal,
    Value,
    doubt_in,
    either,
    listed,
    mapped,
    number_of,
    pieces_of,
    same,
    scalar,
    spread,
    string,
    text_of,
    truth_of,
    unknown,
)
from .worlds import Choices

_MOST_STEPS = 500_000
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Budget:
    def __init__(self) -> None:
        self._steps = 0

    def spend(self, steps: int, mark: Mark | None) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise Refusal(f"evaluating it takes more than {_MOST_STEPS:,} steps", mark)


class Surroundings(Protocol):
    """What an expression can ask of its module."""

    budget: Budget
    choices: Choices
    address: str

    def reference(self, names: list[str], mark: Mark) -> tuple[Value, int]:
        """The value of what the first of these names stand for, and how many of them that took."""

    def read(self, path: str) -> Source:
        """Raises Failure."""

    def template(self, path: str) -> Expr:
        """Raises Failure."""

    def exists(self, path: str) -> bool: ...

    def matching(self, folder: str, pattern: str) -> list[str]: ...

    def absolute(self, path: str) -> str: ...


class Evaluator:
    def __init__(self, around: Surroundings, bound: Mapping[str, Value], is_trying: bool = False) -> None:
        """`bound` holds the names that a loop, a template or for_each gives."""
        self._around = around
        self._bound = bound
        self._is_trying = is_trying

    def binding(self, names: Mapping[str, Value]) -> Evaluator:
        return Evaluator(self._around, {**self._bound, **names}, self._is_trying)

    def spend(self, mark: Mark) -> None:
        self._around.budget.spend(1, mark)

    def evaluate(self, expr: Expr) -> Value:
        """Raises Refusal."""
        if expr.value:
            return expr.value
        try:
            value: Value = getattr(self, f"_{expr.kind}")(expr)
            self._around.budget.spend(1 + len(value.pieces) // 20, expr.mark)
            return value
        except Failure as failure:
            if self._is_trying:
                raise
            return unknown(str(failure), expr.mark)
        except Refusal as refusal:
            refusal.mark = refusal.mark or expr.mark
            raise

    def _tuple(self, expr: Expr) -> Value:
        items = listed(map(self.evaluate, expr.parts), expr.mark)
        return items._replace(opening=expr.mark._replace(start=expr.opening))

    def _object(self, expr: Expr) -> Value:
        entries, doubt = {}, ""
        for key, value in zip(expr.parts[::2], expr.parts[1::2], strict=True):
            name = self.evaluate(key)
            if name.is_vague:
                doubt = name.doubt
            else:
                entries[text_of(name)] = self.evaluate(value)
        return mapped(entries, expr.mark, doubt)._replace(opening=expr.mark._replace(start=expr.opening))

    def _traversal(self, expr: Expr) -> Value:
        if not expr.names:
            return self._follow(self.evaluate(expr.parts[0]), expr.parts[1:], expr.mark)
        if expr.names[0] in self._bound:
            return self._follow(self._bound[expr.names[0]], expr.parts, expr.mark)
        names = [expr.names[0], *(step.names[0] if step.kind == "attribute" else "" for step in expr.parts)]
        value, taken = self._around.reference(names, expr.mark)
        return self._follow(value, expr.parts[taken - 1 :], expr.mark)

    def _follow(self, value: Value, steps: tuple[Expr, ...], mark: Mark) -> Value:
        for at, step in enumerate(steps):
            if value.kind == UNKNOWN:
                return unknown(value.doubt, value.mark or mark)
            if step.kind == "splat":
                return self._splat(value, step, steps[at + 1 :], mark)
            key = scalar(step.names[0]) if step.kind == "attribute" else self._key(step.parts[0], value)
            value = _entry(value, key, mark)
        return value

    def _splat(self, value: Value, splat: Expr, after: tuple[Expr, ...], mark: Mark) -> Value:
        """`.*` takes only the attributes that follow it, and `[*]` all the steps."""
        steps = (*splat.parts, *after)
        taken = len(steps)
        if splat.names == ("attr_splat",):
            is_bracketed = [step.mark.source.text[step.mark.start] == "[" for step in steps]
            taken = is_bracketed.index(True) if any(is_bracketed) else taken
        items = value.data if value.kind == LIST else [] if value.kind == NULL else [value]
        self._around.budget.spend(len(items), mark)
        picked = [spread(item.doubt) if item.is_spread else self._follow(item, steps[:taken], mark) for item in items]
        return self._follow(listed(picked, mark), steps[taken:], mark)

    def _key(self, expr: Expr, collection: Value, has_default: bool = False) -> Value:
        """An unknown key into a known map is a choice: each entry is there to be used."""
        key = self.evaluate(expr)
        if not key.is_vague or collection.kind != MAP:
            return key
        name = key.name or f"{self._around.address}{expr.mark.source.text[expr.mark.start : expr.mark.end]}"
        is_open = has_default or self._is_trying
        return self._around.choices.among(key._replace(name=name), list(collection.data), is_open)

    def _unary(self, expr: Expr) -> Value:
        value = self.evaluate(expr.parts[0])
        if value.is_vague:
            return unknown(value.doubt, expr.mark)
        return scalar(not truth_of(value) if expr.names == ("!",) else -number_of(value), expr.mark)

    def _binary(self, expr: Expr) -> Value:
        (sign,), mark = expr.names, expr.mark
        left = self.evaluate(expr.parts[0])
        if sign in ("&&", "||"):
            return self._logic(left, expr.parts[1], sign == "||", mark)
        right = self.evaluate(expr.parts[1])
        if sign in ("==", "!="):
            equal = self._equal(left, right, mark)
            return equal if equal.is_vague else scalar(equal.data == (sign == "=="), mark)
        if left.is_vague or right.is_vague:
            return unknown(left.doubt or right.doubt, mark)
        try:
            result = _ARITHMETIC[sign](number_of(left), number_of(right))
            if not abs(result) < 1e100:
                raise OverflowError
        except (ArithmeticError, ValueError):
            raise Failure("a calculation has no finite result") from None
        return scalar(result, mark)

    def _logic(self, left: Value, other: Expr, deciding: bool, mark: Mark) -> Value:
        if not left.is_vague and truth_of(left) == deciding:
            return scalar(deciding, mark)
        right = self.evaluate(other)
        if not right.is_vague and truth_of(right) == deciding:
            return scalar(deciding, mark)
        return unknown(left.doubt or right.doubt, mark) if left.doubt or right.doubt else scalar(not deciding, mark)

    def _equal(self, left: Value, right: Value, mark: Mark) -> Value:
        if UNKNOWN not in (left.kind, right.kind) and left.kind != right.kind:
            return scalar(False, mark)
        if self._around.choices.differ(left, right) or self._around.choices.differ(right, left):
            return scalar(False, mark)
        self._around.budget.spend(left.size + right.size, mark)
        doubt = doubt_in(left) or doubt_in(right)
        return unknown(doubt, mark) if doubt else scalar(same(left, right), mark)

    def _conditional(self, expr: Expr) -> Value:
        condition = self.evaluate(expr.parts[0])
        if not condition.is_vague:
            return self.evaluate(expr.parts[1 if truth_of(condition) else 2])
        lenient = Evaluator(self._around, self._bound)
        then, otherwise = map(lenient.evaluate, expr.parts[1:])
        self._around.budget.spend(then.size + otherwise.size, expr.mark)
        return either(then, otherwise, condition.doubt, expr.mark)

    def _turns(self, expr: Expr) -> Iterator[tuple[Evaluator, str]]:
        """For each turn of a loop: its names, and why that turn may happen any number of times."""
        for key, value, doubt in entries_of(self.evaluate(expr.parts[0])):
            self._around.budget.spend(1, expr.mark)
            yield self.binding(dict(zip(expr.names[::-1], (value, key), strict=False))), doubt

    def _loop(self, expr: Expr) -> Value:
        results: list[tuple[list[Value], str]] = []
        for inner, doubt in self._turns(expr):
            condition = inner.evaluate(expr.parts[1])
            if condition.is_vague or truth_of(condition):
                results.append(([inner.evaluate(part) for part in expr.parts[2:]], doubt or condition.doubt))
        if len(expr.parts) == 3:
            return listed((spread(doubt, None, made) if doubt else made[0] for made, doubt in results), expr.mark)
        groups: dict[str, list[Value]] = {}
        for (key, value), doubt in results:
            if not key.is_vague:
                groups.setdefault(text_of(key), []).append(unknown(doubt, value.mark, [value]) if doubt else value)
        if not expr.has_ellipsis and any(len(group) > 1 for group in groups.values()):
            raise Failure("a for expression gives one key twice")
        entries = {key: listed(group, expr.mark) if expr.has_ellipsis else group[0] for key, group in groups.items()}
        return mapped(entries, expr.mark, next((key.doubt for (key, _), _ in results if key.is_vague), ""))

    def _template(self, expr: Expr) -> Value:
        return string((piece for part in expr.parts for piece in self._interpolated(part)), expr.mark)

    def _interpolated(self, expr: Expr) -> tuple[Piece, ...]:
        value = self.evaluate(expr)
        if value.kind in (NULL, LIST, MAP) and not self._is_trying:
            value = unknown(f"a {value.kind} is used as a string", expr.mark)
        return pieces_of(value)

    def _branch(self, expr: Expr) -> Value:
        """If the condition is unknown, the text of both branches is there, and all of it is in doubt."""
        condition = self.evaluate(expr.parts[0])
        if not condition.is_vague:
            return self.evaluate(expr.parts[1 if truth_of(condition) else 2])
        pieces = (piece for part in expr.parts[1:] for piece in self.evaluate(part).pieces)
        return string(_in_doubt(pieces, condition.doubt), expr.mark)

    def _repeat(self, expr: Expr) -> Value:
        turns = (_in_doubt(inner.evaluate(expr.parts[1]).pieces, doubt) for inner, doubt in self._turns(expr))
        return string((piece for turn in turns for piece in turn), expr.mark)

    def _call(self, expr: Expr) -> Value:
        name, mark = expr.names[0].removeprefix("core::"), expr.mark
        if name in ("try", "can"):
            return self._attempt(name, expr)
        if name == "lookup" and len(expr.parts) > 1 and not expr.has_ellipsis:
            return self._lookup(expr)
        if name not in FUNCTIONS and name not in _ASKING:
            return unknown(f"the function {name}() is not evaluated", mark)
        arguments = [self.evaluate(part) for part in expr.parts]
        if expr.has_ellipsis:
            last = arguments.pop()
            if last.kind != LIST and not last.is_vague:
                raise Failure("only a list can be expanded into arguments")
            if last.open_end:
                return unknown(last.open_end, mark)
            arguments += last.data
        self._around.budget.spend(sum(len(each.data or "") // 20 for each in arguments if each.size > 1), mark)
        return self._ask(name, arguments, mark) if name in _ASKING else call(name, arguments, mark)

    def _attempt(self, name: str, expr: Expr) -> Value:
        trying = Evaluator(self._around, self._bound, is_trying=True)
        for part in expr.parts:
            try:
                value = trying.evaluate(part)
            except Failure:
                continue
            return value if name == "try" or value.kind == UNKNOWN else scalar(True, expr.mark)
        if name == "try":
            raise Failure("no argument of try() has a value")
        return scalar(False, expr.mark)

    def _lookup(self, expr: Expr) -> Value:
        collection = self.evaluate(expr.parts[0])
        if collection.kind == UNKNOWN:
            return unknown(collection.doubt, expr.mark)
        key = self._key(expr.parts[1], collection, has_default=len(expr.parts) > 2)
        try:
            return _entry(collection, key, expr.mark)
        except Failure:
            if len(expr.parts) == 2 or collection.kind != MAP:
                raise
            return self.evaluate(expr.parts[2])

    def _ask(self, name: str, arguments: list[Value], mark: Mark) -> Value:
        """The functions that look at files."""
        around = self._around
        if len(arguments) != _ASKING[name]:
            raise Failure(f"{name}() takes {_ASKING[name]} arguments")
        if vague := next((each for each in arguments[: 2 if name == "fileset" else 1] if each.is_vague), None):
            self._choose_file(vague, name == "fileexists" or self._is_trying)
            return unknown(vague.doubt, mark)
        path = text_of(arguments[0])
        if name == "abspath":
            return scalar(around.absolute(path), mark)
        if name == "fileexists":
            return scalar(around.exists(path), mark)
        if name == "fileset":
            found = around.matching(path, text_of(arguments[1]))
            return listed((scalar(each, mark) for each in sorted(found)), mark)._replace(is_set=True)
        if name == "file":
            return whole_file(around.read(path))
        return rendered(around, around.template(path), arguments[1], self._is_trying)

    def _choose_file(self, path: Value, is_open: bool) -> None:
        """A path with one unknown input is a choice among the files that exist."""
        holes = [piece for piece in path.pieces if piece.doubt]
        if len(holes) != 1 or not holes[0].name or holes[0].text != HOLE:
            return
        before, _, after = path.data.partition(HOLE)
        folder, _, start = before.rpartition("/")
        if start or after:
            found = self._around.matching(folder or ".", f"{start}*{after}")
            keys = [each.removeprefix(start).removesuffix(after) for each in found]
            self._around.choices.among(path._replace(name=holes[0].name), keys, is_open)


_ASKING = {"abspath": 1, "file": 1, "fileexists": 1, "fileset": 2, "templatefile": 2}


class _TemplateNames:
    """A template sees only the names that it is given."""

    def __init__(self, around: Surroundings, given: Value) -> None:
        self._around = around
        self._given = given

    def reference(self, names: list[str], mark: Mark) -> tuple[Value, int]:
        if not self._given.doubt:
            raise Failure(f"the template is not given {names[0]}")
        return unknown(self._given.doubt, mark), 1

    def __getattr__(self, name: str) -> Any:
        return getattr(self._around, name)


def rendered(around: Surroundings, template: Expr, names: Value, is_trying: bool = False) -> Value:
    bound = names.data if names.kind == MAP else {}
    return Evaluator(_TemplateNames(around, names), bound, is_trying).evaluate(template)


def whole_file(source: Source) -> Value:
    mark = Mark(source, 0, len(source.text))
    return string([Piece(source.text, mark, 0)], mark)


def entries_of(collection: Value) -> Iterator[tuple[Value, Value, str]]:
    """Each key and value, in Terraform's order. The last is why that entry stands for any number of them."""
    if collection.kind not in (MAP, LIST, UNKNOWN):
        raise Failure(f"a {collection.kind} is used as a collection")
    if collection.kind == MAP:
        yield from (
            (scalar(key, collection.data[key].mark), collection.data[key], "") for key in sorted(collection.data)
        )
    shifted = ""
    for index, item in enumerate(collection.data if collection.kind == LIST else ()):
        doubt = item.doubt if item.is_spread else ""
        shifted = shifted or doubt
        for each in (item.options or [unknown(doubt, item.mark)]) if doubt else [item]:
            yield each if collection.is_set else unknown(shifted) if shifted else scalar(index), each, doubt
    if collection.doubt:
        yield unknown(collection.doubt, collection.mark), unknown(collection.doubt, collection.mark), collection.doubt


def _entry(collection: Value, key: Value, mark: Mark) -> Value:
    if key.is_vague:
        return unknown(key.doubt, mark)
    if collection.kind == MAP:
        if text_of(key) not in collection.data and not collection.doubt:
            raise Failure(f"a map has no key {text_of(key)}")
        return collection.get(text_of(key))
    if collection.kind != LIST or collection.is_set:
        raise Failure(f"a {collection.kind} has no entry {text_of(key)}")
    index = number_of(key)
    if doubt := next((each.doubt for each in collection.data[: int(index) + 1] if each.is_spread), ""):
        return unknown(doubt, mark)
    if not isinstance(index, int) or not 0 <= index < len(collection.data):
        raise Failure(f"a list has no item {index}")
    return collection.data[index]  # type: ignore[no-any-return]


def _in_doubt(pieces: Iterable[Piece], doubt: str) -> Iterator[Piece]:
    return (piece._replace(doubt=piece.doubt or doubt) for piece in pieces)
