"""A block of a profile that describes the newest version, with changes for ranges of older ones."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from .versions import Version, in_range, parse_range

Spec = dict[str, Any]
"""Part of a profile as it is written."""
_T = TypeVar("_T")


class Versioned(Generic[_T]):
    def __init__(self, spec: Spec, typed: Callable[[Spec], _T]) -> None:
        self._spec = spec
        self._typed = typed
        self._known: dict[Version | None, _T] = {}

    def written_at(self, release: Version | None) -> Spec:
        """The block with the changes that apply. Without a version, the newest facts."""
        spec = self._spec
        for wanted, changes in self._spec.get("versions", {}).items():
            if release and in_range(release, wanted):
                spec = _changed(spec, changes)
        return spec

    def at(self, release: Version | None) -> _T:
        if release not in self._known:
            self._known[release] = self._typed(self.written_at(release))
        return self._known[release]

    @property
    def turning_points(self) -> set[Version]:
        """The versions at which its facts change."""
        ranges = filter(None, map(parse_range, self._spec.get("versions", {})))
        return {edge for each in ranges for edge in each.edges()}


def _changed(base: Spec, changes: Spec) -> Spec:
    merged = dict(base)
    for key, value in changes.items():
        if value is None:
            merged.pop(key, None)
        else:
            both_maps = isinstance(value, dict) and isinstance(base.get(key), dict)
            merged[key] = _changed(base[key], value) if both_maps else value
    return merged
