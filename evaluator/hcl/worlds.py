"""One evaluation for each value that an unknown input is evidently meant to take, such as each workspace."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TypeVar

from .values import STRING, Value, scalar

WORKSPACE = "terraform.workspace"
OTHER = "\0"
"""Any value but those that the files name."""
_MOST_WORLDS = 32
_T = TypeVar("_T")


class Choices:
    """What one evaluation assumes, and what it would have liked to know."""

    def __init__(self, assumed: Mapping[str, str]) -> None:
        self.assumed = assumed
        self._possible: dict[str, dict[str, None]] = {}
        """By input, the values that the files name for it, in order."""
        self._needed: dict[str, dict[str, None]] = {}
        """The same, from the places at which any other value would fail."""

    def settled(self, value: Value) -> Value:
        """An input, with its assumed value if it has one."""
        assumed = self.assumed.get(value.name, OTHER) if value.is_vague else OTHER
        return value if assumed == OTHER else scalar(assumed, value.mark)

    def among(self, key: Value, keys: list[str], is_open: bool) -> Value:
        """An unknown key into a map. Unless `is_open`, Terraform fails on any other key."""
        if key.name in self.assumed:
            return scalar(self.assumed[key.name], key.mark)
        self._possible.setdefault(key.name, {}).update(dict.fromkeys(keys))
        if not is_open:
            self._needed.setdefault(key.name, {}).update(dict.fromkeys(keys))
        return key

    def differ(self, value: Value, literal: Value) -> bool:
        """Whether an input is taken to be something else than a string that it is compared with."""
        if not value.is_vague or literal.kind != STRING or literal.doubt:
            return False
        if value.name == WORKSPACE:
            self._possible.setdefault(value.name, {})[literal.data] = None
        return value.name == WORKSPACE and value.name in self.assumed

    def next_choice(self) -> tuple[str, list[str]]:
        """An input that is still open, and the values to try for it."""
        for name, keys in self._possible.items():
            if keys and name not in self.assumed:
                return name, list(self._needed.get(name) or [*keys, OTHER])
        return "", []

    @property
    def label(self) -> str:
        """What a person would call this installation."""
        first = self.assumed.get(WORKSPACE) or next(iter(self.assumed.values()), "")
        return "default" if first == OTHER else first


def in_every_world(evaluate: Callable[[Choices], _T], room: int = _MOST_WORLDS) -> list[_T]:
    """A choice that would make too many is not made, so its input stays unknown."""

    def below(assumed: dict[str, str], room: int) -> list[_T]:
        choices = Choices(assumed)
        result = evaluate(choices)
        name, keys = choices.next_choice()
        if not keys or len(keys) > room or len(assumed) > _MOST_WORLDS:
            return [result]
        return [each for key in keys for each in below({**assumed, name: key}, room // len(keys))]

    return below({}, room)
