"""Kubernetes quantities and Go durations, by value."""

import math
import re
from functools import lru_cache

from ..patterns import regex

CPU = "cpu"
MEMORY = "memory"
SECONDS = "seconds"

_QUANTITY = regex(r"([+-]?)([0-9]*)(?:\.([0-9]*))?(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?[0-9]{1,9}))?")
_DECIMAL = {"n": -9, "u": -6, "m": -3, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
_DURATION_PART = regex(r"([0-9]+\.?[0-9]*|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h)")
_SECONDS = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600}
_INT64 = 2**63 - 1


@lru_cache(maxsize=1024)
def parse_quantity(text: str) -> float | None:
    """In cores or bytes, rounded up to a thousandth. None if the API server would refuse it as a resource."""
    text = text.strip()
    match = _QUANTITY.fullmatch(text) if 0 < len(text) < 200 else None
    if not match:
        return None
    sign, whole, fraction, suffix, exponent = (group or "" for group in match.groups())
    number = int(whole + fraction or 0)
    if sign == "-" and number:
        return None
    is_binary = suffix.endswith("i")
    if is_binary:
        number *= 1024 ** ("KMGTPE".index(suffix[0]) + 1)
    # The power of ten that turns the digits into thousandths, within bounds that keep 1e999999999 cheap.
    power = min(max(_DECIMAL.get(suffix, int(exponent or 0)) + 3 - len(fraction), -400), 100)
    thousandths: int = number * 10**power if power >= 0 else -(-number // 10**-power)
    thousandths = min(thousandths, _INT64 * 1000) if is_binary else thousandths
    return thousandths // 1000 if thousandths % 1000 == 0 else thousandths / 1000


def parse_duration(text: str) -> float | None:
    """In seconds. None if Go's time.ParseDuration would refuse it."""
    body = text[1:] if text[:1] in ("+", "-") else text
    if body == "0":
        return 0
    parts = _DURATION_PART.findall(body) if len(body) < 200 else []
    if not parts or "".join(map("".join, parts)) != body:
        return None
    seconds = round(sum(float(number) * _SECONDS[unit] for number, unit in parts), 9)
    if seconds > _INT64 / 1e9:
        return None
    return -seconds if text[0] == "-" else seconds


def parse_timing(text: str, spelling: str) -> float | None:
    """In seconds. `spelling` is how a program takes it: `duration`, `milliseconds`, or else whole seconds."""
    if spelling == "duration":
        return parse_duration(text)
    if not re.fullmatch(r"[+-]?[0-9]{1,15}", text):
        return None
    return int(text) / 1000 if spelling == "milliseconds" else int(text)


def spell_timing(seconds: float, spelling: str) -> str | int:
    if spelling == "duration":
        return f"{number_text(seconds)}s"
    return math.ceil(seconds * (1000 if spelling == "milliseconds" else 1))


def number_text(number: float) -> str:
    return f"{number:.3f}".rstrip("0").removesuffix(".")


def show(value: float, unit: str) -> str:
    """Quantities come out as Kubernetes would accept them."""
    if unit == CPU and value % 1:
        return f"{round(value * 1000)}m"
    if unit == MEMORY and value:
        sizes = (("Ti", 2**40), ("Gi", 2**30), ("Mi", 2**20), ("G", 10**9), ("M", 10**6), ("Ki", 2**10), ("k", 1000))
        if exact := next((f"{int(value // size)}{suffix}" for suffix, size in sizes if value % size == 0), ""):
            return exact
    return number_text(value) + (" s" if unit == SECONDS else "")
