"""Arithmetic and comparison, on values that have been evaluated."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from .conversion import have_one_type
from .surroundings import Surroundings
from .values import (
    UNKNOWN,
    Mark,
    Value,
    doubt_in,
    number_of,
    same,
    scalar,
    unknown,
)

_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": lambda left, right: left - right * int(left / right) if right else left,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def calculated(sign: str, left: Value, right: Value, mark: Mark) -> Value:
    """Raises Failure."""
    if left.is_vague or right.is_vague:
        return unknown(left.doubt or right.doubt, mark)
    try:
        result = _ARITHMETIC[sign](Fraction(repr(number_of(left))), Fraction(repr(number_of(right))))
    except ZeroDivisionError:
        return unknown("a number is divided by zero", mark)
    if isinstance(result, bool):
        return scalar(result, mark)
    if abs(result) > 1e100:
        return unknown("a calculation gives too large a number", mark)
    # Terraform keeps about 150 digits and we keep 16, with which a third times three would fall short of one.
    is_whole = abs(result - round(result)) <= abs(result) / 10**15
    return scalar(round(result) if is_whole else float(result), mark)


def equality(left: Value, right: Value, mark: Mark, around: Surroundings) -> Value:
    """The value of `left == right`."""
    if UNKNOWN not in (left.kind, right.kind) and left.kind != right.kind:
        return scalar(False, mark)
    if around.choices.differ(left, right) or around.choices.differ(right, left):
        return scalar(False, mark)
    around.budget.spend(left.size + right.size, mark)
    if doubt := doubt_in(left) or doubt_in(right):
        return unknown(doubt, mark)
    is_equal = same(left, right) and have_one_type(left, right)
    if is_equal is None:
        return unknown("it compares two values whose types are not known", mark)
    return scalar(is_equal, mark)
