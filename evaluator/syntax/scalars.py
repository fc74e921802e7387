"""Unquoted YAML scalars as Kubernetes and Helm read them, which is neither YAML 1.1 nor 1.2."""

import math
import re
from typing import Any

from ..errors import Unreadable
from ..files import limits
from ..patterns import regex

_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON"), True),
    **dict.fromkeys(("n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF"), False),
    **dict.fromkeys(("", "~", "null", "Null", "NULL"), None),
}
_INTEGER = regex(r"[-+]?(?:0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|(0[0-7]*)|[1-9][0-9]*)")
_FLOAT = regex(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
_BARE = regex(r"(?:--)?[A-Za-z0-9_/][\w./=+-]*")


def resolve(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in "0123456789+-.":
        return text
    digits = text.replace("_", "")
    # Go's YAML library also takes a sign after the binary prefix.
    if digits[:3] in ("0b-", "0b+"):
        digits = f"{digits[2]}0b{digits[3:]}"
    integer = _INTEGER.fullmatch(digits)
    if not integer and not _FLOAT.fullmatch(digits):
        return text
    if len(digits) > limits.NUMBER_DIGITS:
        raise Unreadable(f"a number has more than {limits.NUMBER_DIGITS:,} digits")
    if integer:
        whole = int(digits, 8 if integer[1] else 0)
        if -(2**63) <= whole < 2**64:
            return whole
    if text[0] == "." and re.search(r"(?<![0-9])_|_(?![0-9])", text):
        return text
    number = float(digits) if _FLOAT.fullmatch(digits) else math.inf
    return text if math.isinf(number) else simplest(number)


def needs_no_quotes(text: str) -> bool:
    """Whether it reads back as this string, in a flow collection too."""
    return bool(_BARE.fullmatch(text)) and isinstance(resolve(text), str)


def simplest(number: float) -> int | float:
    """Kubernetes passes YAML through JSON, where 1.0 and 1e3 are integers."""
    return int(number) if number.is_integer() and abs(number) < 2**63 else number


def as_text(value: Any) -> str:
    """A scalar as it reads in a map key, a flag or a variable."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)
