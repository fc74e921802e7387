"""Charts that are known to run no controller: policies/ordinary-charts.yaml."""

import os
from functools import cache
from typing import Any

from ..namedtuples import NamedTuple
from ..syntax import datafile
from .addresses import address_of, is_among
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


def ordinary_chart(name: str, repository: str = "") -> OrdinaryChart | None:
    entry = _listed().get(name)
    if entry is None or ("from" in entry and not is_among(address_of(repository), entry["from"])):
        return None
    return OrdinaryChart(entry.get("unless", []), parse_version(entry.get("since", "")))
