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


@lru_cache(maxsize=8192)
def telling_name(name: str) -> str:
    """What is left of a file's or folder's name that may name a chart: `shop` for shop-values-prod.yaml."""
    return "-".join(word for word in name_words(name) if word not in _filler_words())


def name_words(name: str) -> list[str]:
    stem = re.sub(r"\.(ya?ml|json)$|[-_.]v?\d+(\.\d+)+", "", name.lower())
    return [word for word in re.split(r"[-_. ]+", stem) if word]


@cache
def _filler_words() -> frozenset[str]:
    return frozenset(word for kind in conventions()["fileWords"].values() for word in kind)
