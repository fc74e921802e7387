"""Finds the values under which each container, probe and election setting appears."""

from collections.abc import Iterator

from ...namedtuples import NamedTuple
from ..lab.changes import UNSET, Changes, combined
from .knobs import Knob
from .study import Outcome, Study, Subject

_MOST_MODES = 7


class Trial(NamedTuple):
    changes: Changes
    """Those that it adds to its mode."""
    outcome: Outcome


class Mode(NamedTuple):
    """One set of values, with its render and with each further change that was tried on top of it."""

    changes: Changes
    outcome: Outcome
    trials: list[Trial]


def shown_in(outcome: Outcome) -> set[Subject]:
    found = outcome.containers.items()
    return {Subject(key, name) for key, seen in found for name, value in seen.aspects.items() if value is not None}


def explore(study: Study, base: Changes) -> list[Mode]:
    """Starts from the defaults with markers in place, and turns on whatever adds something, until nothing does."""
    modes: list[Mode] = []
    known: set[Subject] = set()
    # Each with the markers that are yet to be placed, since a chart may refuse one until some switch is on.
    queue = [(base, {knob.path: knob.options[0] for knob in study.knobs if knob.is_standing})]
    while queue and len(modes) < _MOST_MODES:
        changes, markers = queue.pop(0)
        (outcome,) = study.rendered([changes])
        if modes and not _adds_something(outcome, known):
            continue
        if outcome.containers:
            changes = _marked(study, changes, markers)
            markers = {path: value for path, value in markers.items() if changes.get(path) != value}
        modes.append(_mode(study, changes))
        known |= shown_in(modes[-1].outcome)
        all_on, *singly = _further(modes[-1], known)
        queue = [(all_on, markers), *queue, *((each, markers) for each in singly)]
    return modes


def _mode(study: Study, changes: Changes) -> Mode:
    singles = list(_single_steps(study, changes))
    outcome, *outcomes = study.rendered([changes, *(combined(changes, step) for step in singles)])
    for step, each in zip(singles, outcomes, strict=True):
        ((path, choice),) = step.items()
        if each.error and not outcome.error and not isinstance(choice, bool):
            study.avoid(path, choice)
    joint = list(_joint_steps(study))
    outcomes += study.rendered([combined(changes, step) for step in joint])
    return Mode(changes, outcome, list(map(Trial, singles + joint, outcomes)))


def _further(mode: Mode, known: set[Subject]) -> list[Changes]:
    """First with every change that only adds something, and then with each that adds anything."""
    adding = [trial for trial in mode.trials if _adds_something(trial.outcome, known)]
    all_on, gained = mode.changes, set(known)
    for trial in adding:
        if shown_in(mode.outcome) <= shown_in(trial.outcome) and _adds_something(trial.outcome, gained):
            all_on = combined(all_on, trial.changes)
            gained |= shown_in(trial.outcome)
    return [all_on, *(combined(mode.changes, trial.changes) for trial in adding)]


def _adds_something(outcome: Outcome, known: set[Subject]) -> bool:
    """The small aspects do not count, since fitting finds them without a mode of their own."""
    return any(subject.aspect not in ("hostNetwork", "digest", "tag") for subject in shown_in(outcome) - known)


def _marked(study: Study, base: Changes, markers: Changes) -> Changes:
    """With as many of the markers as leave its containers in place."""
    plain, marked = study.rendered([base, combined(base, markers)])

    def keeps_all(outcome: Outcome) -> bool:
        return outcome.is_sound and plain.containers.keys() <= outcome.containers.keys()

    if not keeps_all(marked):
        singly = study.rendered([combined(base, {path: value}) for path, value in markers.items()])
        markers = {path: markers[path] for path, outcome in zip(markers, singly, strict=True) if keeps_all(outcome)}
    growing = [combined(base, dict(list(markers.items())[:count])) for count in range(len(markers), -1, -1)]
    if keeps_all(study.rendered(growing[:1])[0]):
        return growing[0]
    return next(
        (each for each, outcome in zip(growing, study.rendered(growing), strict=True) if keeps_all(outcome)), base
    )


def _single_steps(study: Study, changes: Changes) -> Iterator[Changes]:
    for knob in study.knobs:
        current = changes.get(knob.path, UNSET)
        yield from ({knob.path: choice} for choice in knob.choices if repr(choice) != repr(current))


def _joint_steps(study: Study) -> Iterator[Changes]:
    """For each condition on several values, all of them on and all of them off."""
    for paths in study.knobs.conditions():
        knobs = [study.knobs.by_path[path] for path in paths]
        for wanted in (True, False):
            yield {knob.path: _choice(knob, wanted) for knob in knobs}


def _choice(knob: Knob, is_on: bool) -> object:
    if bool(knob.default) == is_on and not knob.is_standing:
        return UNSET
    return next((option for option in knob.options if bool(option) == is_on), UNSET)
