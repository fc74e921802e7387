"""The second charts that some charts need: policies/companions.yaml."""

import os
from functools import cache

from ..namedtuples import NamedTuple
from ..syntax import datafile
from .versions import Version, version


class Companion(NamedTuple):
    chart: str
    since: Version
    condition: str
    effect: str
    signs: str


@cache
def companions() -> dict[str, Companion]:
    """By the chart that needs one."""
    data = datafile.read(os.path.join(datafile.BUILT_IN, "companions.yaml")).data
    return {
        name: Companion(spec["needs"], version(spec["since"]), spec["if"], spec["effect"], spec["signs"])
        for name, spec in data.items()
    }
