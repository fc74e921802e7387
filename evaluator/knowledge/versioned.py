"""A block of a profile that describes the newest version, with changes for ranges of older ones."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from .versions import Range, Version, parse_range

Spec = dict[str, Any]
"""Part of a profile as it is written."""
_T = TypeVar("_T")


class Versioned(Generic[_T]):
    def __init__(self, spec: Spec, typed: Callable[[Spec], _T], beneath: Spec | None = None) -> None:
        """`beneath` is a second such block, over which the first is laid."""
        self._blocks = [_Block(each) for each in (beneath, spec) if each is not None]
        self._typed = typed
        self._known: dict[Version | None, _T] = {}

    def written_at(self, release: Version | None) -> Spec:
        """The block with the changes that apply. Without a version, the newest facts."""
        lowest, *others = (block.at(release) for block in self._blocks)
        return changed(lowest, others[0]) if others and others[0] else lowest

    def at(self, release: Version | None) -> _T:
        if release not in self._known:
            self._known[release] = self._typed(self.written_at(release))
        return self._known[release]

    @cached_property
    def turning_points(self) -> set[Version]:
        """The versions at which its facts change."""
        return {edge for block in self._blocks for _, wanted in block.ranges for edge in wanted.edges()}


class _Block:
    """A learned chart has dozens of ranges, and older versions take the same first changes as newer ones."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._after: dict[tuple[int, str], Spec] = {}

    @cached_property
    def ranges(self) -> list[tuple[str, Range]]:
        return [(text, wanted) for text in self._spec.get("versions", {}) if (wanted := parse_range(text))]

    def at(self, release: Version | None) -> Spec:
        spec = self._spec
        for text, wanted in self.ranges if release else ():
            if release and wanted.admits(release):
                if (step := (id(spec), text)) not in self._after:
                    self._after[step] = changed(spec, self._spec["versions"][text])
                spec = self._after[step]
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
