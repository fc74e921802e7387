"""What each version of a program asks of its arguments and its roles: policies/programs.yaml."""

import os
from collections.abc import Mapping
from functools import cache

from ..namedtuples import NamedTuple
from ..syntax import datafile
from .profile import Component
from .versioned import Spec
from .versions import Version, version


class Watch(NamedTuple):
    since: Version
    only_if: str
    unless: str


class Program(NamedTuple):
    known: list[Version]
    """The oldest and the newest release whose gates are known."""
    gates: Mapping[str, str]
    gates_in: list[str]
    dropped: Mapping[str, Version]
    series: Mapping[str, str]
    crds: list[str]
    watches: Mapping[str, Watch]


@cache
def _data() -> dict[str, Spec]:
    data: dict[str, Spec] = datafile.read(os.path.join(datafile.BUILT_IN, "programs.yaml")).data
    return data


@cache
def programs_of(product: str) -> dict[str, Program]:
    return {name: _program(spec) for name, spec in _data().get(product, {}).get("components", {}).items()}


def program_of(component: Component) -> Program:
    return programs_of(component.profile.name).get(component.name) or _program({})


def _program(spec: Spec) -> Program:
    watches = spec.get("watches", {}).items()
    return Program(
        known=list(map(version, spec.get("known", ()))),
        gates=spec.get("gates", {}),
        gates_in=spec.get("gatesIn", []),
        dropped={flag: version(since) for since, flags in spec.get("dropped", {}).items() for flag in flags},
        series=spec.get("series", {}),
        crds=spec.get("crds", []),
        watches={name: Watch(version(w["since"]), w.get("if", ""), w.get("unless", "")) for name, w in watches},
    )
