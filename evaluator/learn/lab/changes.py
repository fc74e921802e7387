"""Sets of changes to a chart's values, and Helm's merge on plain data."""

from collections.abc import Iterator, Mapping
from typing import Any

Path = tuple[str, ...]
Changes = Mapping[Path, Any]
"""What a user would write, by path. None is Helm's null, which deletes a default."""
UNSET: Any = type("Unset", (), {"__repr__": lambda self: "UNSET"})()
"""As a change: leave the path to the chart."""


def combined(base: Changes, further: Changes) -> Changes:
    """Each further change takes the place of those at and beneath its path, but a block keeps its switches."""

    def replaces(other: Path, path: Path) -> bool:
        is_block = further[other] is UNSET or isinstance(further[other], dict)
        return path == other or (is_beneath(path, other) and not (is_block and isinstance(base[path], bool)))

    tops = {path[0] for path in further}
    kept = {
        path: value
        for path, value in base.items()
        if path[0] not in tops or not any(replaces(other, path) for other in further if other[0] == path[0])
    }
    return kept | {path: value for path, value in further.items() if value is not UNSET}


def is_beneath(path: Path, parent: Path) -> bool:
    return path[: len(parent)] == parent


def as_values(changes: Changes) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for path in sorted(changes, key=len):
        values = with_value(values, path, changes[path])
    return values


def with_value(data: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    holder = data if isinstance(data, dict) else {}
    return {**holder, path[0]: with_value(holder.get(path[0]), path[1:], value)}


def value_at(data: Any, path: Path) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def leaves(data: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Lists and empty maps are leaves too."""
    if isinstance(data, dict) and data:
        for key, value in data.items():
            yield from leaves(value, (*path, key))
    elif path:
        yield path, data


def merged(defaults: Any, values: Any) -> Any:
    if not isinstance(defaults, dict) or not isinstance(values, dict):
        return values
    result = dict(defaults)
    for key, value in values.items():
        if value is None and key in defaults:
            del result[key]
        else:
            result[key] = merged(defaults.get(key), value)
    return result
