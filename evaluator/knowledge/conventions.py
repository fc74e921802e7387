"""What controllers without a profile have in common: policies/conventions.yaml."""

import os
import re
from functools import cache, lru_cache
from typing import Any

from ..syntax import datafile


@cache
def conventions() -> dict[str, Any]:
    data: dict[str, Any] = datafile.read(os.path.join(datafile.BUILT_IN, "conventions.yaml")).data
    return data


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(conventions()["patterns"][name])


def words(name: str) -> str:
    """One spelling for `--leader-elect`, `LEADER_ELECT` and `leaderElect`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", "-", name.lstrip("-")[:200]).lower()


@lru_cache(maxsize=8192)
def matches(kind: str, name: str) -> bool:
    return bool(pattern(kind).search(words(name)))
