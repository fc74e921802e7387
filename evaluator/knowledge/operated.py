"""The controllers that an operator makes from a custom resource: policies/operated.yaml."""

import os
from functools import cache

from ..syntax import datafile
from .versioned import Spec


@cache
def _by_kind() -> dict[str, Spec]:
    data: dict[str, Spec] = datafile.read(os.path.join(datafile.BUILT_IN, "operated.yaml")).data
    return data


def operated(kind: str) -> Spec:
    return _by_kind()[kind]
