"""Experiments on one template, each rendered once."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from ...charts.values import Values
from ...knowledge.layout import ValueSpec
from ...namedtuples import NamedTuple
from ...tree.layers import merge
from ...tree.node import CHART, Node
from ..lab.bench import Bench, Render, preludes
from ..lab.changes import Changes, Path, as_values, leaves, with_value
from ..lab.chart import Chart, TemplateFile
from .aspects import Seen, containers_in, normal
from .knobs import MARKER, Knobs

UNKNOWN = {"unknown": "the chart's template does something here that could not be learned"}
Identity = tuple[str, str]
"""The names of a workload and of its container."""
_T = TypeVar("_T")


class Outcome(NamedTuple):
    containers: dict[Identity, Seen]
    is_refused: bool = False
    error: str = ""

    @property
    def is_sound(self) -> bool:
        return not self.is_refused and not self.error


class Subject(NamedTuple):
    """One aspect of one container."""

    container: Identity
    aspect: str


class Pending(Exception):
    """Some experiments have been queued. The step is to be taken again once they are rendered."""


class Study:
    def __init__(self, chart: Chart, template: TemplateFile) -> None:
        self.chart = chart
        self.template = template
        self.references = chart.references([*preludes(chart, template), template])
        self.knobs = Knobs(self.references, chart.defaults, template.part.route, {})
        self._bench: Bench | None = None
        self._outcomes: dict[str, Outcome] = {}
        self._by_text: dict[str, Outcome] = {}
        self._queue: dict[str, Changes] = {}
        self._known: dict[Identity, Seen] = {}
        self._breaking: dict[Path, set[str]] = {}

    def outcomes(self, experiments: Sequence[Changes]) -> list[Outcome]:
        """Raises Pending, so that all steps that are under way can share one run of Helm."""
        keys = [json.dumps(sorted(changes.items(), key=lambda item: item[0])) for changes in experiments]
        new = {key: changes for key, changes in zip(keys, experiments, strict=True) if key not in self._outcomes}
        for key in [key for key, changes in new.items() if self._will_break(changes)]:
            self._outcomes[key] = Outcome({}, error="it holds a value that failed before")
            del new[key]
        if new:
            self._queue |= new
            raise Pending
        return [self._outcomes[key] for key in keys]

    def avoid(self, path: Path, value: Any) -> None:
        """An error costs a run of Helm, so a value that has caused one is not tried again."""
        self._breaking.setdefault(path, set()).add(repr(value))

    def _will_break(self, changes: Changes) -> bool:
        return any(path in changes and repr(changes[path]) in values for path, values in self._breaking.items())

    def outcome(self, changes: Changes) -> Outcome:
        return self.outcomes([changes])[0]

    def run(self, steps: Sequence[Callable[[], _T]]) -> list[_T]:
        """Takes each step until it no longer has to wait."""
        done: dict[int, _T] = {}
        while True:
            for index, step in enumerate(steps):
                if index not in done:
                    with suppress(Pending):
                        done[index] = step()
            if len(done) == len(steps):
                return [done[index] for index in range(len(steps))]
            self._bench = self._bench or Bench(self.chart, [self.template])
            renders = self._bench.render(list(self._queue.values()))
            self._outcomes |= zip(self._queue, map(self.read, renders), strict=True)
            self._queue = {}

    def rendered(self, experiments: Sequence[Changes]) -> list[Outcome]:
        """Without waiting for others."""
        return self.run([lambda: self.outcomes(experiments)])[0]

    def read(self, render: Render) -> Outcome:
        if render.is_refused or render.error:
            return Outcome({}, render.is_refused, render.error)
        if render.text not in self._by_text:
            found = containers_in(render.text, self.template.part.app_version)
            outcome = Outcome({}, error="it is not YAML") if found is None else Outcome(self._identified(found))
            self._by_text[render.text] = outcome
        return self._by_text[render.text]

    def _identified(self, containers: list[Seen]) -> dict[Identity, Seen]:
        """A new name in the place of one that has gone is the same container, renamed."""
        found = {(seen.workload_name, seen.name): seen for seen in containers}
        for identity in [each for each in found if each not in self._known]:
            seen, is_marked = found.pop(identity), bool(MARKER.search(" ".join(identity)))
            has_marked_image = bool(MARKER.search(seen.repository))
            gone = [key for key, old in self._known.items() if key not in found and old.position == seen.position]
            alike = [key for key in gone if _is_same_image(self._known[key], seen)]
            if former := alike or (gone if is_marked or has_marked_image else []):
                found[former[0]] = seen
            elif not is_marked:
                found[identity] = self._known[identity] = seen
        return found

    def agrees(self, spec: ValueSpec, changes: Changes, aspect: str, observed: Any) -> bool:
        """Whether a scan would predict that from these values. To say that it is unknown is never wrong."""
        defaults = self.chart.defaults
        node = Values(merge([Node(as_values(changes))], Node(defaults, None, CHART)), defaults).read(spec)
        if node.unknown:
            return True
        predicted = node.plain()
        for path, leaf in leaves(observed):
            if node.get(*path).unknown:
                predicted = with_value(predicted, path, leaf)
        return bool(normal(aspect, predicted, self.template.part.app_version) == observed)


def _is_same_image(old: Seen, new: Seen) -> bool:
    """The experiment that renamed its workload may also have changed the image's registry, or emptied its name."""
    if old.repository == new.repository:
        return True
    return old.name == new.name and new.repository.rpartition("/")[2] in ("", old.repository.rpartition("/")[2])


def together(steps: Iterable[Callable[[], _T]]) -> list[_T]:
    """Lets every step queue its experiments before any waits."""
    results, is_waiting = [], False
    for step in steps:
        try:
            results.append(step())
        except Pending:
            is_waiting = True
    if is_waiting:
        raise Pending
    return results
