"""One aspect's value spec: its sources, and the conditions that choose between them."""

import math
from collections.abc import Collection
from itertools import product
from typing import Any

from ...knowledge.layout import ValueSpec
from ..lab.changes import UNSET, Changes, Path, combined
from .conditions import ALWAYS, NEVER, Cell, Variable, condition, reads_a_value, spelt
from .knobs import markers_in
from .modes import Mode, shown_in
from .study import UNKNOWN, Outcome, Study, Subject
from .tracing import observed, tells, trace

_MOST_CELLS = 500
_MOST_TRACES = 4


class Fitter:
    def __init__(self, study: Study, modes: list[Mode], subject: Subject) -> None:
        self._study = study
        self._modes = [mode for mode in modes if tells(mode.outcome, subject)]
        self.subject = subject
        self.home = max(self._modes or modes, key=self._richness).changes
        """The values under which it is studied."""
        _, _, name = subject.aspect.partition(" ")
        self.inlet = study.knobs.knob_of(int(name)) if name.isdigit() else None
        """The list or map that the aspect is about, if it is one of further arguments or variables."""
        self._disturbing: dict[Path, list[Any]] | None = None

    def _richness(self, mode: Mode) -> tuple[bool, bool, int]:
        value = observed(mode.outcome, self.subject)
        return value is not None, bool(markers_in(value)), len(shown_in(mode.outcome))

    def bears_on(self, changes: Changes, outcome: Outcome) -> bool:
        is_marked = not self.inlet or changes.get(self.inlet.path) == self.inlet.options[0]
        return is_marked and tells(outcome, self.subject)

    def agrees(self, spec: ValueSpec, changes: Changes, outcome: Outcome) -> bool:
        return self._study.agrees(spec, changes, self.subject.aspect, observed(outcome, self.subject))

    def fit(self, suspects: Collection[Path] = ()) -> ValueSpec:
        """`suspects` are further values that may matter. Raises Pending."""
        main = trace(self._study, self.subject, self.home)
        if self._disturbing is None:
            self._disturbing = self._disturbances(main)
        variables = self._variables(self._disturbing, suspects)
        if variables is None:
            return UNKNOWN
        cells = list(product(*(range(len(variable.choices)) for variable in variables)))
        experiments = [combined(self.home, _changes(variables, cell)) for cell in cells]
        rows = list(zip(cells, experiments, self._study.outcomes(experiments), strict=True))
        # A marker says where a value is from; a plain value may be the default of that same place.
        rows.sort(key=lambda row: not markers_in(observed(row[2], self.subject)))
        branches = [main] if markers_in(observed(self._study.outcome(self.home), self.subject)) else []
        chosen: dict[Cell, ValueSpec] = {}
        for cell, changes, outcome in rows:
            if self.bears_on(changes, outcome):
                chosen[cell] = self._branch(branches, changes, outcome)
            elif self._holds_a_guess(variables, cell, outcome):
                chosen[cell] = UNKNOWN
        spec = _decision(variables, {cell: _settable(variables, chosen, cell) for cell in chosen}, main)
        # A condition on a marker, or on a whole map, holds for nobody's values.
        return UNKNOWN if markers_in(spec) or '= `{"' in repr(spec) else spec

    def _disturbances(self, main: ValueSpec) -> dict[Path, list[Any]]:
        """The choices that change the aspect in a way that its sources do not explain."""
        found: dict[Path, list[Any]] = {}
        for mode in self._modes:
            usual = observed(mode.outcome, self.subject)
            explained: set[Path] = set()
            for step, outcome in mode.trials:
                if observed(outcome, self.subject) == usual or (len(step) > 1 and not explained.isdisjoint(step)):
                    continue
                changes = combined(mode.changes, step)
                if not self.bears_on(changes, outcome):
                    continue
                explained.update(step)
                was_right = mode.changes == self.home or self.agrees(main, mode.changes, mode.outcome)
                if main == UNKNOWN or not was_right or not self.agrees(main, changes, outcome):
                    for path, choice in step.items():
                        found.setdefault(path, []).append(choice)
        if self.inlet:
            found.pop(self.inlet.path, None)
        return found

    def _variables(self, disturbing: dict[Path, list[Any]], suspects: Collection[Path]) -> list[Variable] | None:
        """None if there are too many to try together."""
        knobs = self._study.knobs
        needed = [self._variable(path, disturbing.get(path, []), path in suspects) for path in {*disturbing, *suspects}]
        if _size(needed) > _MOST_CELLS:
            return None
        taken = {*disturbing, *suspects, self.inlet.path if self.inlet else ()}
        for path in sorted({other for each in disturbing for other in knobs.neighbours(each)} - taken):
            if _size(wider := [*needed, self._variable(path, [], is_suspect=True)]) <= _MOST_CELLS / 8:
                needed = wider
        return sorted(needed, key=lambda variable: (len(variable.knob.path), variable.knob.path))

    def _variable(self, path: Path, disturbing: list[Any], is_suspect: bool) -> Variable:
        knob = self._study.knobs.by_path[path]
        wanted = [knob.options[0], self.home.get(path, UNSET), UNSET, *disturbing]
        is_few = is_suspect or len(knob.options) < 6
        kept = {repr(choice) for choice in wanted}
        return Variable(knob, tuple(choice for choice in knob.choices if is_few or repr(choice) in kept))

    def _branch(self, branches: list[ValueSpec], changes: Changes, outcome: Outcome) -> ValueSpec:
        for spec in branches:
            if spec != UNKNOWN and self.agrees(spec, changes, outcome):
                return spec
        is_marked = bool(markers_in(observed(outcome, self.subject)))
        if is_marked and len(branches) >= _MOST_TRACES:
            return UNKNOWN
        branches.append(trace(self._study, self.subject, changes))
        return branches[-1]

    def _holds_a_guess(self, variables: list[Variable], cell: Cell, outcome: Outcome) -> bool:
        """Whether it failed for a marker of the wrong shape or spelling, so that real values would render."""
        if outcome.is_sound:
            return False
        choices = _changes(variables, cell)
        for knob in (each.knob for each in variables if not each.knob.is_standing):
            if (
                markers_in(choices[knob.path])
                and not self._study.outcome({**self.home, knob.path: choices[knob.path]}).is_sound
            ):
                return True
        return False


def _size(variables: list[Variable]) -> int:
    return math.prod(len(variable.choices) for variable in variables)


def _changes(variables: list[Variable], cell: Cell) -> Changes:
    return {variable.knob.path: variable.choices[index] for variable, index in zip(variables, cell, strict=True)}


def _settable(variables: list[Variable], chosen: dict[Cell, ValueSpec], cell: Cell) -> ValueSpec:
    """A preset, or nothing, that gives way to an empty block is set through that block, which a cure must name."""
    spec = chosen[cell]
    if spec == UNKNOWN or reads_a_value(spec):
        return spec
    for index, variable in enumerate(variables):
        if variable.knob.is_standing and isinstance(variable.choices[0], dict) and not variable.value(cell[index]):
            path, filled = f".{spelt(variable.knob.path)}", chosen.get((*cell[:index], 0, *cell[index + 1 :]))
            if path == (filled[0] if isinstance(filled, list) else filled):
                return path if spec is None else [path, spec]
    return spec


def _decision(variables: list[Variable], chosen: dict[Cell, ValueSpec], main: ValueSpec) -> ValueSpec:
    """What is unknown is asked first. The last resort is to be absent, or else the usual source."""
    specs = list({repr(spec): spec for spec in chosen.values()}.values()) or [main]
    specs.sort(key=lambda spec: (spec is None, spec != UNKNOWN, spec == main))
    decision = specs[-1]
    for index in range(len(specs) - 2, -1, -1):
        table = {cell: spec == specs[index] for cell, spec in chosen.items() if spec in specs[index:]}
        decision = _choice(condition(variables, table), specs[index], decision)
    return decision


def _choice(test: str, then: ValueSpec, otherwise: ValueSpec) -> ValueSpec:
    if test in (ALWAYS, NEVER):
        return then if test == ALWAYS else otherwise
    if then == f".{test}" and otherwise is None:
        return then
    return {"if": test, "then": then} | ({} if otherwise is None else {"else": otherwise})
