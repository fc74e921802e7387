"""A block of a profile that describes the newest version, with changes for ranges of older ones."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from .versions import Version, in_range, parse_range

Spec = dict[str, Any]
"""Part of a profile as it is written."""
_T = TypeVar("_T")


class Versioned(Generic[_T]):
    def __init__(self, spec: Spec, typed: Callable[[Spec], _T], beneath: Spec | None = None) -> None:
        """`beneath` is a second such block, over which the first is laid."""
        self._specs = [beneath, spec] if beneath else [spec]
        self._typed = typed
        self._known: dict[Version | None, _T] = {}

    def written_at(self, release: Version | None) -> Spec:
        """The block with the changes that apply. Without a version, the newest facts."""
        lowest, *others = (_at(spec, release) for spec in self._specs)
        return changed(lowest, others[0]) if others else lowest

    def at(self, release: Version | None) -> _T:
        if release not in self._known:
            self._known[release] = self._typed(self.written_at(release))
        return self._known[release]

    @cached_property
    def turning_points(self) -> set[Version]:
        """The versions at which its facts change."""
        ranges = filter(None, (parse_range(text) for spec in self._specs for text in spec.get("versions", {})))
        return {edge for each in ranges for edge in each.edges()}


def _at(spec: Spec, release: Version | None) -> Spec:
    for wanted, changes in spec.get("versions", {}).items() if release else ():
        if release and in_range(release, wanted):
            spec = changed(spec, changes)
    return spec


def changed(base: Spec, changes: Spec) -> Spec:
    merged = dict(base)
    for key, value in changes.items():
        if value is None:
            merged.pop(key, None)
        else:
            both_maps = isinstance(value, dict) and isinstance(base.get(key), dict)
            merged[key] = changed(base[key], value) if both_maps else value
    return merged


def difference(base: Spec, target: Spec) -> Spec:
    """The changes that make `base` into `target`, which holds no null."""
    changes: Spec = dict.fromkeys(key for key in base if key not in target)
    for key, value in target.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            changes |= {key: inner} if (inner := difference(base[key], value)) else {}
        elif key not in base or base[key] != value or type(base[key]) is not type(value):
            changes[key] = value
    return changes
