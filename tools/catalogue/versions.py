"""Stable versions, X.Y.Z."""

import re

STABLE = r"(\d+\.\d+\.\d+)"


def stable(text: str) -> str:
    """Without its v; empty for a pre-release or anything else."""
    match = re.fullmatch(f"v?{STABLE}", text)
    return match[1] if match else ""


def order(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split("."))


def satisfies(version: str, wanted: str) -> bool:
    """For an exact version, or one that is short or has wildcards (0.3.*). No other range is satisfied."""
    parts = zip(version.split("."), wanted.removeprefix("v").split("."), strict=False)
    return all(asked in (part, "*", "x") for part, asked in parts)
