"""Our NamedTuple does what typing's does."""

import copy
import pickle
import typing

import pytest

from opvitals import namedtuples


class Theirs(typing.NamedTuple):
    name: str
    size: int = 1
    tags: tuple = ()

    @property
    def doubled(self):
        return 2 * self.size


class Ours(namedtuples.NamedTuple):
    name: str
    size: int = 1
    tags: tuple = ()

    @property
    def doubled(self):
        return 2 * self.size


USES = {
    "defaults": lambda record: tuple(record("a")),
    "keywords": lambda record: tuple(record(tags=(1,), name="a")),
    "fields": lambda record: (record("a", 3).name, record("a", 3).doubled, record._fields, record._field_defaults),
    "replace": lambda record: (record("a")._replace(size=4).doubled, tuple(record("a")._replace())),
    "asdict": lambda record: record("a")._asdict(),
    "identity": lambda record: (record("a") == ("a", 1, ()), hash(record("a")), record("a") < record("b")),
    "repr": lambda record: repr(record("a")).removeprefix(record.__name__),
    "copies": lambda record: [copy.deepcopy(record("a", 2)).doubled, pickle.loads(pickle.dumps(record("a", 2))).name],
}
MISUSES = {
    "too few": lambda record: record(),
    "too many": lambda record: record(1, 2, 3, 4),
    "unknown keyword": lambda record: record("a", colour=1),
    "unknown replacement": lambda record: record("a")._replace(colour=1),
    "assignment": lambda record: setattr(record("a"), "size", 2),
    "new attribute": lambda record: setattr(record("a"), "colour", 2),
}


@pytest.mark.parametrize("use", USES)
def test_a_use_gives_the_same(use):
    assert USES[use](Ours) == USES[use](Theirs)


@pytest.mark.parametrize("misuse", MISUSES)
@pytest.mark.parametrize("record", [Ours, Theirs])
def test_a_misuse_is_refused(record, misuse):
    with pytest.raises((TypeError, ValueError, AttributeError)):
        MISUSES[misuse](record)
