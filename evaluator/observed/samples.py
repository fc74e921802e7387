"""Usage at one moment: the table of `kubectl top pods --containers`, and the PodMetrics behind it."""

import re
from collections.abc import Iterator
from typing import Any

from ..errors import Unreadable
from ..kube.units import CPU, MEMORY, parse_quantity
from .fields import maps_at, quantity_at, text_at
from .records import Use, Whose

_SOURCE = "in one sample"
_HEADER = re.compile(r"^[ \t]*((?:NAMESPACE\s+)?(?:POD\s+)?NAME)\s+CPU\(cores\)\s+(MEMORY\(bytes\))?", re.M)
_ROW = re.compile(r"\s*((?:\S+[ \t]+){1,3}?)([0-9]+m)[ \t]+([0-9]+Mi)\b")


def of_pod_metrics(data: Any) -> Iterator[Use]:
    namespace, pod = text_at(data, "metadata", "namespace"), text_at(data, "metadata", "name")
    for container in maps_at(data, "containers"):
        whose = Whose(namespace, text_at(container, "name"), pod)
        yield from (Use(whose, unit, quantity_at(container, "usage", unit), _SOURCE) for unit in (CPU, MEMORY))


def is_table(text: str) -> bool:
    """With --no-headers, only a row of all three names tells what its columns are."""
    row = _ROW.match(text, 0, 2000)
    return bool(_HEADER.search(text, 0, 2000) or (row and len(row[1].split()) == 3))


def of_table(text: str) -> Iterator[Use]:
    """Raises Unreadable."""
    header = _HEADER.search(text, 0, 2000)
    if header and ("POD" not in header[1] or not header[2]):
        raise Unreadable("this table of `kubectl top` does not list containers", header.start())
    columns = len(header[1].split()) if header else 3
    offset = header.start() if header else 0
    for line in text[offset:].splitlines(keepends=True):
        row = _ROW.match(line)
        if row and len(names := row[1].split()) == columns:
            whose = Whose(names[0] if columns == 3 else "", names[-1], names[-2])
            yield Use(whose, CPU, parse_quantity(row[2]) or 0, _SOURCE)
            yield Use(whose, MEMORY, parse_quantity(row[3]) or 0, _SOURCE)
        # --sum adds a rule and the totals.
        elif re.sub(r"[\s_]|[0-9]+(m|Mi)\b", "", line) and not _HEADER.match(line):
            raise Unreadable("this is not a row of `kubectl top pods --containers`", offset)
        offset += len(line)
