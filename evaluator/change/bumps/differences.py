"""How the CRDs of one release differ from those of another."""

from collections.abc import Iterator

from ...knowledge.releases import Crds
from ...namedtuples import NamedTuple


class Served(NamedTuple):
    crd: str
    version: str

    def __str__(self) -> str:
        return f"{self.crd} in {self.version}"


def crds_beyond(some: Crds, others: Crds) -> list[str]:
    return sorted(some.keys() - others.keys())


def versions_beyond(some: Crds, others: Crds) -> list[Served]:
    """Of the CRDs that both have."""
    shared = _shared(some, others)
    return [Served(name, each) for name in shared for each in some[name].served if each not in others[name].served]


def altered(some: Crds, others: Crds) -> list[str]:
    return [name for name in _shared(some, others) if some[name].hash != others[name].hash]


def storage_dropped(old: Crds, new: Crds) -> Iterator[Served]:
    for name in _shared(old, new):
        if old[name].storage and old[name].storage not in (*new[name].served, *new[name].unserved):
            yield Served(name, old[name].storage)


def _shared(some: Crds, others: Crds) -> list[str]:
    return sorted(some.keys() & others.keys())
