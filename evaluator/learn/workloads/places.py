"""What a value with an odd key holds, told by the place in a container where its marker ends up."""

from collections.abc import Iterator

from ...kube.manifest import POD
from ..lab.changes import Path, leaves, value_at
from .aspects import PROBES, maps_in
from .knobs import SECTIONS, TIMINGS, Knobs, markers_in
from .modes import Mode, shown_in
from .study import Subject

_BLOCKS = ("resources", *PROBES)
_UNITS = ("cpu", "memory")
_HALVES = [("resources", section) for section in SECTIONS]
_FIELDS = [
    *((block,) for block in _BLOCKS),
    *((*half, unit) for half in _HALVES for unit in _UNITS),
    *((probe, timing) for probe in PROBES for timing in TIMINGS),
]


def usual_keys(knobs: Knobs, modes: list[Mode]) -> dict[Path, str]:
    """For each such value, the key that most charts would give it."""
    shown = {subject for mode in modes for subject in shown_in(mode.outcome)}
    found: dict[Path, str] = {}
    for step, outcome in (trial for mode in modes for trial in mode.trials if len(trial.changes) == 1):
        ((path, choice),) = step.items()
        knob, markers = knobs.by_path[path], markers_in(choice)
        if not markers or knob.is_standing or knobs.leaf_of(markers[0]) != path:
            continue
        for identity, seen in outcome.containers.items():
            container = maps_in(value_at(seen.workload, (*POD, "containers")))[seen.position]
            for place in _places(container, markers[0]):
                if place in _FIELDS:
                    found[path] = place[-1]
                elif place in _HALVES:
                    found |= {(*path, unit): unit for unit in _UNITS}
                elif not place:
                    # It is spliced into the container. A block that the template writes too would be there twice.
                    own = [b for b in _BLOCKS if value_at(knob.default, (b,)) or Subject(identity, b) not in shown]
                    found |= {(*path, block): block for block in own}
    return found


def _places(container: object, marker: int) -> Iterator[Path]:
    """Where it stands as it was given. A number with a unit after it is not a quantity that a cure could write."""
    for path, leaf in leaves(container):
        if path[-1] == f"x{marker}":
            yield path[:-1]
        elif _is_only(leaf, marker):
            yield path


def _is_only(leaf: object, marker: int) -> bool:
    return marker in markers_in(leaf) if isinstance(leaf, list) else str(leaf).removeprefix("x") == str(marker)
