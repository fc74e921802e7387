"""What a profile knows about one version of a controller's program."""

from collections.abc import Mapping
from typing import Any

from ..kube.units import parse_duration
from ..namedtuples import NamedTuple
from .versioned import Spec

TIMINGS = ("lease", "renew", "retry")
KINDS = ("flag", "env", "config")
PFLAG = "pflag"
_NOTHING: Mapping[str, Any] = {}


class Spelling(NamedTuple):
    """The ways to give one setting."""

    names: Mapping[str, str] = _NOTHING
    """By kind: `flag`, `env` or `config`."""
    aliases: tuple[str, ...] = ()
    """Further flags."""
    negated: bool = False


class Timing(NamedTuple):
    spelling: Spelling = Spelling()
    default: float | None = None
    """None if it follows another timing, or is not established."""
    follows: str = ""
    times: float = 1

    @property
    def is_established(self) -> bool:
        return self.default is not None or bool(self.follows)


class LockPart(NamedTuple):
    """The name or the namespace of a lock."""

    spelling: Spelling = Spelling()
    default: str = ""
    """Empty if it is not established."""
    only_if: tuple[Spelling, ...] = ()
    unless: tuple[Spelling, ...] = ()


class Election(NamedTuple):
    default: bool
    switch: Spelling
    only_with: tuple[Spelling, ...]
    fatal: bool | None
    needs_lease: bool
    format: str
    timings: Mapping[str, Timing]
    also_reads: tuple[str, ...]
    lock_name: tuple[LockPart, ...]
    """The first that holds counts."""
    lock_namespace: tuple[LockPart, ...]

    @property
    def independent(self) -> list[tuple[str, Timing]]:
        return [(name, timing) for name, timing in self.timings.items() if not timing.follows]

    @property
    def derived(self) -> list[tuple[str, Timing]]:
        return [(name, timing) for name, timing in self.timings.items() if timing.follows]

    @property
    def flags(self) -> set[str]:
        spellings = (self.switch, *(timing.spelling for timing in self.timings.values()))
        return {spelling.names["flag"] for spelling in spellings if "flag" in spelling.names}


class Listener(NamedTuple):
    """A port that the program opens."""

    spelling: Spelling
    default: str
    also_on: tuple[int, ...]
    """Other ports that give the same answers."""


class Tuning(NamedTuple):
    """What a profile changes in rules, each by rule id."""

    params: Mapping[str, Mapping[str, Any]] = _NOTHING
    waive: Mapping[str, str] = _NOTHING
    advice: Mapping[str, str] = _NOTHING


class Binary(NamedTuple):
    """The defaults describe a program without a profile."""

    role: str = "controller"
    floor: Mapping[str, Any] = _NOTHING
    tuning: Tuning = Tuning()
    config_flag: str = "--config"
    config_is_folder: bool = False
    precedence: tuple[str, ...] = KINDS
    flag_parser: str = ""
    can_elect: bool = True
    election: Election | None = None
    """None if it cannot elect, or if nothing is established about how."""
    health: Listener | None = None
    leader_only: Listener | None = None
    """What a readiness probe gets no good answer from until the program leads."""


def binary_from(spec: Spec) -> Binary:
    election, config = spec.get("election", "none"), spec.get("config", {})
    return Binary(
        role=spec.get("role", "controller"),
        floor=spec.get("floor", {}),
        tuning=Tuning(spec.get("params", {}), spec.get("waive", {}), spec.get("advice", {})),
        config_flag=config.get("flag", "--config"),
        config_is_folder=config.get("form") == "folder",
        precedence=tuple(spec.get("precedence", KINDS)),
        flag_parser=spec.get("flagParser", ""),
        can_elect=election != "none",
        election=_election(election) if isinstance(election, dict) else None,
        health=_listener(spec.get("health")),
        leader_only=_listener(spec.get("leaderOnly")),
    )


def spelling_from(spec: Spec) -> Spelling:
    names = {kind: spec[kind] for kind in KINDS if spec.get(kind)}
    return Spelling(names, tuple(spec.get("aliases") or ()), bool(spec.get("negated")))


def _listener(spec: Spec | None) -> Listener | None:
    return Listener(spelling_from(spec), str(spec.get("default", "")), tuple(spec.get("alsoOn", ()))) if spec else None


def _election(spec: Spec) -> Election:
    return Election(
        default=spec["default"],
        switch=spelling_from(spec.get("switch") or {}),
        only_with=tuple(map(spelling_from, spec.get("onlyWith") or ())),
        fatal=spec.get("fatal"),
        needs_lease=spec.get("lock") == "lease",
        format=spec.get("format") or "duration",
        timings={name: _timing(spec[name]) for name in TIMINGS},
        also_reads=tuple(spec.get("alsoReads") or ()),
        lock_name=_lock_part(spec.get("name") or {}),
        lock_namespace=_lock_part(spec.get("namespace") or {}),
    )


def _lock_part(spec: Spec | list[Spec]) -> tuple[LockPart, ...]:
    def spellings(each: Spec, key: str) -> tuple[Spelling, ...]:
        return tuple(map(spelling_from, each.get(key) or ()))

    return tuple(
        LockPart(
            spelling_from(each), each.get("default") or "", spellings(each, "whenOn"), spellings(each, "unlessSet")
        )
        for each in (spec if isinstance(spec, list) else [spec])
    )


def _timing(spec: Spec | str) -> Timing:
    if isinstance(spec, str):
        return Timing()
    if "of" in spec:
        return Timing(follows=spec["of"], times=spec["times"])
    return Timing(spelling_from(spec), parse_duration(spec["default"]))
