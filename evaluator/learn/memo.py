"""What was worked out for one release, kept for the others that share its templates and values."""

import json
import re
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Any

from ..helm.references import References
from .lab.changes import Path, value_at
from .lab.chart import Chart

_STAMP = re.compile(r"sha256:[0-9a-f]{64}|\d+\.\d+\.\d+")


class Memo:
    """Results must survive JSON, so that a subclass can keep them on disk."""

    def __init__(self) -> None:
        self._known: dict[str, Any] = {}

    def recall(self, inputs: object, compute: Callable[[], Any]) -> Any:
        key = sha256(json.dumps(inputs, default=repr).encode()).hexdigest()
        if key not in self._known:
            self._known[key] = self.fetch(key, compute)
        return self._known[key]

    def fetch(self, key: str, compute: Callable[[], Any]) -> Any:
        return json.loads(json.dumps(compute()))


def inputs_of(chart: Chart, references: References, paths: Iterable[Path]) -> object:
    """All that a render of some templates depends on, without the version numbers that every release changes."""
    defaults = [(path, value_at(chart.defaults, path)) for path in sorted(paths)]
    return chart.name, sorted(references.texts.items()), _STAMP.sub("", json.dumps(defaults))
