"""Charts that are known to run no controller: policies/ordinary-charts.yaml."""

import os
from functools import cache
from typing import Any, NamedTuple

from ..syntax import datafile
from .versions import Version, parse_version


class OrdinaryChart(NamedTuple):
    switches: list[str]
    """The values that turn a controller on."""
    since: Version | None
    """Older versions may run one by default."""


@cache
def _listed() -> dict[str, Any]:
    data: dict[str, Any] = datafile.read(os.path.join(datafile.BUILT_IN, "ordinary-charts.yaml")).data
    return data


def ordinary_chart(name: str) -> OrdinaryChart | None:
    entry = _listed().get(name)
    return None if entry is None else OrdinaryChart(entry.get("unless", []), parse_version(entry.get("since", "")))
