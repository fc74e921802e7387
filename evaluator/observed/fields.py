"""Reads plain data that may have any shape. What has another type than expected counts as absent."""

from typing import Any

from ..kube.units import parse_quantity


def at(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if type(data) is dict else None
    return data


def text_at(data: Any, *keys: str) -> str:
    value = at(data, *keys)
    return str(value) if type(value) in (str, int, float) else ""


def number_at(data: Any, *keys: str) -> float:
    value = at(data, *keys)
    return value if type(value) in (int, float) and 0 < value < 2**63 else 0


def quantity_at(data: Any, *keys: str) -> float:
    return parse_quantity(text_at(data, *keys)) or 0


def maps_at(data: Any, *keys: str) -> list[dict[str, Any]]:
    value = at(data, *keys)
    return [each for each in value if type(each) is dict] if type(value) is list else []
