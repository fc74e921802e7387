"""Where an aspect comes from under one set of values: a path, several in turn, or the template itself."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

from ...knowledge.layout import ValueSpec
from ..lab.changes import UNSET, Changes, Path, as_values, combined, leaves, value_at, with_value
from .aspects import HIDDEN, PRESENT
from .conditions import spelt
from .knobs import ECHO, markers_in
from .study import UNKNOWN, Outcome, Study, Subject, together

_MOST_SOURCES = 3


def observed(outcome: Outcome, subject: Subject) -> Any:
    seen = outcome.containers.get(subject.container)
    return seen.aspects.get(subject.aspect) if seen else None


def tells(outcome: Outcome, subject: Subject) -> bool:
    """A render without the container says nothing of its aspects, nor a digest of the tag that it replaces."""
    seen = outcome.containers.get(subject.container)
    if seen and subject.aspect == "tag" and seen.aspects["digest"] and seen.aspects["tag"] is None:
        return False
    return outcome.is_sound and (subject.aspect == PRESENT or subject.container in outcome.containers)


def trace(study: Study, subject: Subject, changes: Changes) -> ValueSpec:
    value = observed(study.outcome(changes), subject)
    if not markers_in(value):
        return _literal(subject, value)
    if not isinstance(value, dict) or any(key.startswith(ECHO) for key in value):
        return _Chain(study, subject, changes, ()).spec()
    spec = value
    marked = [path for path, leaf in leaves(value) if markers_in(leaf)]
    chains = together(partial(_Chain(study, subject, changes, path).spec) for path in marked)
    for path, chain in zip(marked, chains, strict=True):
        spec = with_value(spec, path, chain)
    return spec


def _literal(subject: Subject, value: Any) -> ValueSpec:
    is_unspeakable = value == HIDDEN or (isinstance(value, str) and value.startswith("."))
    return UNKNOWN if is_unspeakable or (subject.aspect == "envFrom" and value) else value


class _Chain:
    """The sources of an aspect, or of one `leaf` of it. Taking each away shows the next."""

    def __init__(self, study: Study, subject: Subject, changes: Changes, leaf: Path) -> None:
        self._study = study
        self._subject = subject
        self._changes = changes
        self._leaf = leaf

    def spec(self) -> ValueSpec:
        sources: list[Path] = []
        value = self._value(self._study.outcome(self._changes))
        is_block = isinstance(value, dict)
        while numbers := markers_in(value):
            source = self._source(value, numbers, is_block)
            if not source or source in sources or len(sources) == _MOST_SOURCES:
                return UNKNOWN
            sources.append(source)
            value = self._value(
                self._study.outcome(combined(self._changes, {each: self._removal(each) for each in sources}))
            )
        experiments = [
            combined(self._changes, dict(zip(sources, values, strict=True)))
            for values in product(*map(self._choices, sources))
        ]
        outcomes = zip(experiments, self._study.outcomes(experiments), strict=True)
        evidence = [(changes, outcome) for changes, outcome in outcomes if tells(outcome, self._subject)]
        for spec in _explanations(sources, _literal(self._subject, value)):
            if all(self._agrees(spec, changes, outcome) for changes, outcome in evidence):
                return spec
        return UNKNOWN

    def _value(self, outcome: Outcome) -> Any:
        return value_at(observed(outcome, self._subject), self._leaf)

    def _source(self, value: Any, numbers: list[int], is_block: bool) -> Path:
        if not is_block:
            return self._study.knobs.leaf_of(numbers[0])
        # Merged blocks all leave their echo, but only the highest its values.
        sizes = markers_in([leaf for path, leaf in leaves(value) if not path[0].startswith(ECHO)])
        knob = self._study.knobs.knob_of((sizes or numbers)[0])
        return knob.path if knob else ()

    def _removal(self, source: Path) -> Any:
        is_in_a_block = source not in self._study.knobs.by_path
        return None if is_in_a_block or value_at(self._study.chart.defaults, source) is not None else UNSET

    def _choices(self, source: Path) -> list[Any]:
        marked = value_at(as_values(self._changes), source)
        if isinstance(marked, dict):
            return [*self._study.knobs.by_path[source].options[:2], self._removal(source)]
        return [marked, self._removal(source), *([0] if self._subject.aspect == "replicas" else [])]

    def _agrees(self, spec: ValueSpec, changes: Changes, outcome: Outcome) -> bool:
        whole = observed(outcome, self._subject)
        if self._leaf and whole is None:
            return self._subject.aspect != "resources" or self._study.agrees(spec, changes, "leaf", None)
        if self._leaf:
            leaf = self._value(outcome)
            return self._study.agrees(spec, changes, "leaf", None if leaf is None else str(leaf))
        return self._study.agrees(spec, changes, self._subject.aspect, whole)


def _explanations(sources: list[Path], fallback: ValueSpec) -> Iterator[ValueSpec]:
    paths = [f".{spelt(source)}" for source in sources]
    if len(paths) == 1:
        yield paths[0]
    choices = paths if fallback is None else [*paths, fallback]
    yield choices
    yield {"merge": choices[::-1]}
