"""Tries what was learned on random values. What misses gets one more fit, and is unknown if it misses again."""

import random
from typing import Any

from ...knowledge.layout import ValueSpec
from ..lab.changes import UNSET, Changes, Path, combined
from .fitting import Fitter
from .knobs import MARKER, Knob, markers_in
from .modes import Mode
from .study import UNKNOWN, Outcome, Study

_SAMPLES = 30
_BARE_SAMPLES = 4
Evidence = list[tuple[Changes, Outcome]]


class Checker:
    def __init__(self, study: Study, base: Changes, modes: list[Mode], real: Evidence) -> None:
        """`real` are renders of the whole, unchanged chart."""
        self._study = study
        self._real = real
        trials = [(mode, trial) for mode in modes for trial in mode.trials]
        acting = {path for mode, trial in trials if _differs(mode, trial.outcome) for path in trial.changes}
        failing = {path for _, trial in trials if not trial.outcome.is_sound for path in trial.changes}
        self._sound: dict[Path, list[Any]] = {}
        """The choices that rendered by themselves."""
        for _, (step, outcome) in trials:
            if len(step) == 1 and outcome.is_sound:
                ((path, choice),) = step.items()
                self._sound.setdefault(path, []).append(choice)
        self._odds = {path: 0.35 if path in acting else 0.01 if path in failing else 0.1 for path in self._sound}
        """How often a sample changes each value: often if it was seen to act, and seldom if it broke a render."""
        self._quiet = sorted(self._sound.keys() - acting - failing)
        standing = {knob.path: UNSET for knob in study.knobs if knob.is_standing and knob.path not in base}
        self._starts = [base, *(combined(mode.changes, standing) for mode in modes[1:])]
        self._rounds = [[*self._starts, *self._samples(random.Random(seed))] for seed in (1, 2)]

    def _samples(self, dice: random.Random) -> list[Changes]:
        samples = []
        for index in range(_SAMPLES):
            knobs = [knob for knob in self._study.knobs if dice.random() < self._odds.get(knob.path, 0)]
            changes = {knob.path: self._value(knob, dice) for knob in knobs}
            samples.append(combined(self._starts[index % len(self._starts)], changes))
        return samples + [self._bare_sample(dice) for _ in range(_BARE_SAMPLES)]

    def _bare_sample(self, dice: random.Random) -> Changes:
        """A marker hides what its value falls back on, such as a preset. Here are only values that seemed idle."""
        plain = {path: [each for each in self._sound[path] if not markers_in(each)] for path in self._quiet}
        changes = {path: dice.choice(choices) for path, choices in plain.items() if choices and dice.random() < 0.7}
        return combined(self._starts[-1], changes)

    def _value(self, knob: Knob, dice: random.Random) -> Any:
        if knob.is_standing and dice.random() < 0.6:
            is_inlet = isinstance(knob.options[0], list) or any(map(MARKER.search, _own_keys(knob.options[0])))
            return knob.options[0] if is_inlet else _scrambled(knob.options[0], dice)
        return dice.choice(self._sound[knob.path])

    def confirmed(self, fitter: Fitter) -> ValueSpec:
        """Raises Pending."""
        spec = fitter.fit()
        if misses := self._misses(fitter, spec, self._rounds[0]):
            spec = fitter.fit(self._suspects(fitter, spec, misses[:2]))
            if self._misses(fitter, spec, [*self._rounds[0], *self._rounds[1]]):
                return UNKNOWN
        is_real = all(fitter.agrees(spec, *each) for each in self._real if fitter.bears_on(*each))
        return spec if is_real else UNKNOWN

    def _misses(self, fitter: Fitter, spec: ValueSpec, samples: list[Changes]) -> list[Changes]:
        evidence = zip(samples, self._study.outcomes(samples), strict=True)
        return [each[0] for each in evidence if fitter.bears_on(*each) and not fitter.agrees(spec, *each)]

    def _suspects(self, fitter: Fitter, spec: ValueSpec, misses: list[Changes]) -> set[Path]:
        """The values without which a sample would not have missed."""
        steps = [
            (knob.path, combined(sample, {knob.path: fitter.home.get(knob.path, UNSET)}))
            for sample in misses
            for knob in self._study.knobs
            if repr(sample.get(knob.path, UNSET)) != repr(fitter.home.get(knob.path, UNSET))
        ]
        outcomes = self._study.outcomes([changes for _, changes in steps])
        return {
            path
            for (path, changes), outcome in zip(steps, outcomes, strict=True)
            if outcome.is_refused or (fitter.bears_on(changes, outcome) and fitter.agrees(spec, changes, outcome))
        }


def _differs(mode: Mode, outcome: Outcome) -> bool:
    def aspects(each: Outcome) -> object:
        return {identity: seen.aspects for identity, seen in each.containers.items()}

    return outcome.is_sound and aspects(outcome) != aspects(mode.outcome)


def _own_keys(value: Any) -> list[str]:
    return [key for key in value if key.startswith("x")] if isinstance(value, dict) else []


def _scrambled(marked: Any, dice: random.Random) -> Any:
    """A value of the same shape, with ordinary numbers and with some keys left out."""
    if isinstance(marked, dict):
        keys = (key for key in marked if not MARKER.search(key) and dice.random() < 0.6)
        return {key: _scrambled(marked[key], dice) for key in keys}
    number = dice.randint(2, 99)
    return number if isinstance(marked, int) else MARKER.sub(str(number), marked)
