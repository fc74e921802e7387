"""One evaluation of a root module: what it has worked out so far, and which files each value needed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .module import Library
from .surroundings import Budget
from .values import Mark, Refusal, Value
from .worlds import Choices

# Among the files that a value needs, these say that it rests on a default that a caller out of view may replace.
DEFAULT, BLANK = "(a default)", "(an empty default)"


class Run:
    def __init__(self, library: Library, folder: str, choices: Choices, opens_blanks: bool = False) -> None:
        """With `opens_blanks`, a variable of the root whose default is empty is unknown."""
        self.library = library
        self.folder = folder
        self.choices = choices
        self.opens_blanks = opens_blanks
        self.budget = Budget()
        self._needs: list[set[str]] = [set()]
        self._known: dict[str, tuple[Value, set[str]]] = {}
        self._active: list[str] = []

    def need(self, *paths: str) -> None:
        self._needs[-1].update(paths)

    @contextmanager
    def tracking(self) -> Iterator[set[str]]:
        """Gives the files that are needed meanwhile."""
        self._needs.append(set())
        try:
            yield self._needs[-1]
        finally:
            self.need(*self._needs.pop())

    def once(self, name: str, mark: Mark, compute: Callable[[], Value]) -> Value:
        if name not in self._known:
            if name in self._active:
                circle = [*self._active[self._active.index(name) :], name]
                raise Refusal(f"{name} refers to itself: {' -> '.join(circle[:8])}", mark)
            self._active.append(name)
            try:
                with self.tracking() as needs:
                    value = compute()
            finally:
                self._active.pop()
            named = value._replace(name=value.name or name) if value.is_vague else value
            self._known[name] = self.choices.settled(named), needs
        value, needs = self._known[name]
        self.need(*needs)
        return value
