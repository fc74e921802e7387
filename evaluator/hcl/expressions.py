"""Evaluates expressions and templates. What the files do not give is unknown, and the rest still counts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from .conversion import unified
from .entries import entries_of, entry_at, keyed, may_be
from .expr import Expr
from .filefunctions import FILE_FUNCTIONS, call_on_files, vague_path
from .functions import FUNCTIONS, call
from .operators import calculated, equality
from .surroundings import Surroundings
from .values import (
    COLLECTION,
    LIST,
    MAP,
    NOTHING,
    NULL,
    STRING,
    STRUCTURE,
    UNKNOWN,
    Failure,
    Mark,
    Piece,
    Refusal,
    Value,
    either,
    in_doubt,
    listed,
    mapped,
    number_of,
    pieces_of,
    possibilities,
    scalar,
    spread,
    string,
    text_of,
    truth_of,
    unknown,
)


class _Trial:
    """An argument of try() or can(), while it is evaluated."""

    doubt = ""
    """Why it may yet fail, once everything is known."""


class Evaluator:
    def __init__(self, around: Surroundings, bound: Mapping[str, Value], trial: _Trial | None = None) -> None:
        """`bound` holds the names that a loop, a template or for_each gives."""
        self._around = around
        self._bound = bound
        self._trial = trial

    def binding(self, names: Mapping[str, Value]) -> Evaluator:
        return Evaluator(self._around, {**self._bound, **names}, self._trial)

    def spend(self, mark: Mark) -> None:
        self._around.budget.spend(1, mark)

    def evaluate(self, expr: Expr) -> Value:
        """Raises Refusal."""
        if expr.value:
            return expr.value
        try:
            value = _BY_KIND[expr.kind](self, expr)
            is_new_string = value.kind == STRING and expr.kind in ("template", "repeat", "call")
            self._around.budget.spend(value.size if is_new_string else 1, expr.mark)
            return value
        except Failure as failure:
            if self._trial:
                raise
            return unknown(str(failure), expr.mark)
        except Refusal as refusal:
            refusal.mark = refusal.mark or expr.mark
            raise

    def _outside_trial(self) -> Evaluator:
        """For what may never be evaluated: a failure there gives an unknown value, which try() does not catch."""
        return Evaluator(self._around, self._bound)

    def _may_fail(self, doubt: str) -> None:
        if self._trial:
            self._trial.doubt = self._trial.doubt or doubt

    def _tuple(self, expr: Expr) -> Value:
        items = listed(map(self.evaluate, expr.parts), expr.mark)
        return items._replace(opening=expr.mark._replace(start=expr.opening), typing=STRUCTURE)

    def _object(self, expr: Expr) -> Value:
        entries: dict[str, Value] = {}
        doubt = ""
        for key, value in zip(expr.parts[::2], expr.parts[1::2], strict=True):
            name = self.evaluate(key)
            if name.is_vague:
                doubt = name.doubt
                self._around.budget.spend(len(entries), expr.mark)
                entries |= {each: unknown(doubt, old.mark) for each, old in entries.items() if may_be(name, each)}
            else:
                entries[text_of(name)] = self.evaluate(value)
        made = mapped(entries, expr.mark, doubt)
        return made._replace(opening=expr.mark._replace(start=expr.opening), typing=STRUCTURE)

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
                self._may_fail(value.doubt)
                return unknown(value.doubt, value.mark or mark)
            if step.kind == "splat":
                return self._splat(value, step, steps[at + 1 :], mark)
            key = scalar(step.names[0]) if step.kind == "attribute" else self._key(step.parts[0], value)
            value = entry_at(value, key, mark)
            if value.is_spread:
                self._may_fail(value.doubt)
                value = value._replace(is_spread=False)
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
        is_open = has_default or bool(self._trial)
        return self._around.choices.among(key._replace(name=name), list(collection.data), is_open)

    def _unary(self, expr: Expr) -> Value:
        value = self.evaluate(expr.parts[0])
        if value.is_vague:
            return unknown(value.doubt, expr.mark)
        return scalar(not truth_of(value) if expr.names == ("!",) else -number_of(value), expr.mark)

    def _binary(self, expr: Expr) -> Value:
        (sign,), mark = expr.names, expr.mark
        if sign in ("&&", "||"):
            return self._logic(expr.parts, sign == "||", mark)
        left, right = map(self.evaluate, expr.parts)
        if sign in ("==", "!="):
            equal = equality(left, right, mark, self._around)
            return equal if equal.is_vague else scalar(equal.data == (sign == "=="), mark)
        return calculated(sign, left, right, mark)

    def _logic(self, operands: tuple[Expr, ...], deciding: bool, mark: Mark) -> Value:
        """If either side decides, the other may even fail."""
        doubt, failure = "", None
        for operand in operands:
            try:
                value = self.evaluate(operand)
                if not value.is_vague and truth_of(value) == deciding:
                    return scalar(deciding, mark)
                doubt = doubt or value.doubt
            except Failure as error:
                failure = failure or error
        if failure and not doubt:
            raise failure
        self._may_fail(doubt if failure else "")
        return unknown(doubt, mark) if doubt else scalar(not deciding, mark)

    def _conditional(self, expr: Expr) -> Value:
        """The branch that is not taken has a say in the type: `true ? 1 : "a"` is a string."""
        test, then, otherwise = expr.parts
        condition, lenient = self.evaluate(test), self._outside_trial()
        if condition.is_vague:
            self._may_fail(condition.doubt)
            one, other = lenient.evaluate(then), lenient.evaluate(otherwise)
        else:
            taken, not_taken = (then, otherwise) if truth_of(condition) else (otherwise, then)
            one = self.evaluate(taken)
            if one.kind in (STRING, NULL) or (one.kind == UNKNOWN and not one.options):
                return one
            other = lenient.evaluate(not_taken)
        self._around.budget.spend((one.size + other.size) // (1 if condition.is_vague else 10), expr.mark)
        one, other = unified([one, other])
        return either(one, other, condition.doubt, expr.mark) if condition.is_vague else one

    def _turns(self, expr: Expr) -> Iterator[tuple[Evaluator, str]]:
        """For each turn of a loop: its names, and why that turn may happen any number of times."""
        collection = self.evaluate(expr.parts[0])
        entries = list(entries_of(collection))
        if collection.kind == MAP and collection.doubt:
            # The keys that are not known may sort anywhere among the others.
            *known, rest = entries
            entries = [*(each for entry in known for each in (rest, entry)), rest]
        for key, value, doubt in entries:
            self._around.budget.spend(1, expr.mark)
            given = (key, value) if len(expr.names) == 2 else (value,)
            yield self.binding(dict(zip(expr.names, given, strict=True))), doubt

    def _loop(self, expr: Expr) -> Value:
        keys, items = [], []
        for inner, doubt in self._turns(expr):
            condition = inner.evaluate(expr.parts[1])
            if doubt := doubt or condition.doubt:
                # This turn may never be taken, so that it fails is not sure.
                self._may_fail(doubt)
                inner = inner._outside_trial()
            if condition.is_vague or truth_of(condition):
                *key, item = map(inner.evaluate, expr.parts[2:])
                keys += key
                items.append(spread(doubt, item.mark, possibilities(item)) if doubt else item)
        made = listed(items, expr.mark) if len(expr.parts) == 3 else keyed(keys, items, expr.has_ellipsis, expr.mark)
        return made._replace(typing=STRUCTURE)

    def _template(self, expr: Expr) -> Value:
        return string((piece for part in expr.parts for piece in self._interpolated(part)), expr.mark)

    def _interpolated(self, expr: Expr) -> tuple[Piece, ...]:
        value = self.evaluate(expr)
        if value.kind in (NULL, LIST, MAP) and not self._trial:
            value = unknown(f"a {value.kind} is used as a string", expr.mark)
        return pieces_of(value)

    def _branch(self, expr: Expr) -> Value:
        """If the condition is unknown, the text of both branches is there, and all of it is in doubt."""
        condition = self.evaluate(expr.parts[0])
        if not condition.is_vague:
            return self.evaluate(expr.parts[1 if truth_of(condition) else 2])
        lenient = self._outside_trial()
        pieces = (piece for part in expr.parts[1:] for piece in lenient.evaluate(part).pieces)
        return string(in_doubt(pieces, condition.doubt), expr.mark)

    def _repeat(self, expr: Expr) -> Value:
        turns = (in_doubt(inner.evaluate(expr.parts[1]).pieces, doubt) for inner, doubt in self._turns(expr))
        return string((piece for turn in turns for piece in turn), expr.mark)

    def _call(self, expr: Expr) -> Value:
        name, mark = expr.names[0].removeprefix("core::"), expr.mark
        if name in ("try", "can"):
            return self._attempt(name, expr.parts, mark)
        if name == "lookup" and len(expr.parts) > 1 and not expr.has_ellipsis:
            return self._lookup(expr)
        if name not in EVALUATED or name == "lookup":
            return unknown(f"the function {name}() is not evaluated", mark)
        arguments = [self.evaluate(part) for part in expr.parts]
        if expr.has_ellipsis:
            last = arguments.pop()
            if last.kind != LIST and not last.is_vague:
                raise Failure("only a list can be expanded into arguments")
            if last.open_end:
                return unknown(last.open_end, mark)
            arguments += last.data
        self._around.budget.check_time(mark)
        result = self._on_files(name, arguments, mark) if name in FILE_FUNCTIONS else call(name, arguments, mark)
        self._around.budget.spend(len(result.data) // 4 if result.kind in (LIST, MAP) else 0, mark)
        self._may_fail(result.doubt if result.kind == UNKNOWN else "")
        return result

    def _attempt(self, name: str, attempts: tuple[Expr, ...], mark: Mark) -> Value:
        for at, attempt in enumerate(attempts):
            trial = _Trial()
            try:
                value = Evaluator(self._around, self._bound, trial).evaluate(attempt)
            except Failure:
                continue
            doubt = trial.doubt or (value.doubt if value.kind == UNKNOWN else "")
            if name == "can":
                return unknown(doubt, mark) if doubt else scalar(True, mark)
            if trial.doubt and (value.kind != UNKNOWN or value.options):
                with suppress(Failure):
                    return either(value, self._attempt(name, attempts[at + 1 :], mark), doubt, mark)
            self._may_fail(trial.doubt if at == len(attempts) - 1 else "")
            return value
        if name == "try":
            raise Failure("no argument of try() has a value")
        return scalar(False, mark)

    def _lookup(self, expr: Expr) -> Value:
        has_default = len(expr.parts) > 2
        collection = self.evaluate(expr.parts[0])
        if collection.kind == UNKNOWN:
            return unknown(collection.doubt, expr.mark)
        key = self._key(expr.parts[1], collection, has_default)
        if collection.kind != MAP:
            raise Failure(f"a {collection.kind} is used as a map")
        if not has_default:
            entry = entry_at(collection, key, expr.mark)
            self._may_fail(entry.doubt if entry.is_spread else "")
            return entry._replace(is_spread=False)
        # In try(), a default that fails counts even if it is not needed.
        default = self.evaluate(expr.parts[2]) if self._trial else None
        is_absent = not key.is_vague and text_of(key) not in collection.data and not collection.doubt
        entry = NOTHING if is_absent else entry_at(collection, key, expr.mark)
        if not is_absent and not (entry.is_spread and entry.options):
            return entry._replace(is_spread=False)
        default = default or self.evaluate(expr.parts[2])
        if collection.typing == COLLECTION and default.kind not in (LIST, MAP, STRING):
            default = unified([default, *islice(collection.children(), 1)])[0]
        return default if is_absent else either(entry, default, entry.doubt, expr.mark)._replace(is_spread=False)

    def _on_files(self, name: str, arguments: list[Value], mark: Mark) -> Value:
        if path := vague_path(name, arguments, self._around, is_tried=bool(self._trial)):
            return unknown(path.doubt, mark)
        if name == "templatefile":
            return rendered(self._around, self._around.template(text_of(arguments[0])), arguments[1], self._trial)
        return call_on_files(name, arguments, mark, self._around)


_BY_KIND: dict[str, Callable[[Evaluator, Expr], Value]] = {
    "tuple": Evaluator._tuple,
    "object": Evaluator._object,
    "traversal": Evaluator._traversal,
    "unary": Evaluator._unary,
    "binary": Evaluator._binary,
    "conditional": Evaluator._conditional,
    "loop": Evaluator._loop,
    "template": Evaluator._template,
    "branch": Evaluator._branch,
    "repeat": Evaluator._repeat,
    "call": Evaluator._call,
}
EVALUATED = {*FUNCTIONS, *FILE_FUNCTIONS, "can", "lookup", "try"}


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


def rendered(around: Surroundings, template: Expr, names: Value, trial: _Trial | None = None) -> Value:
    bound = {key: each._replace(is_spread=False) for key, each in names.data.items()} if names.kind == MAP else {}
    return Evaluator(_TemplateNames(around, names), bound, trial).evaluate(template)
