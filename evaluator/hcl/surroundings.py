"""What an expression may ask of its module, and how much work it may take."""

import time
from typing import Protocol

from ..syntax.document import Source
from .expr import Expr
from .values import Mark, Refusal, Value
from .worlds import Choices

_MOST_STEPS = 500_000
_MOST_SECONDS = 10


class Budget:
    def __init__(self) -> None:
        self.steps = 0
        self._deadline = time.process_time() + _MOST_SECONDS

    def spend(self, steps: int, mark: Mark | None) -> None:
        self.steps += steps
        if self.steps > _MOST_STEPS:
            raise Refusal(f"evaluating it takes more than {_MOST_STEPS:,} steps", mark)

    def check_time(self, mark: Mark) -> None:
        """For work that steps do not measure, such as that inside a function."""
        if time.process_time() > self._deadline:
            raise Refusal(f"evaluating it takes more than {_MOST_SECONDS} seconds", mark)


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
