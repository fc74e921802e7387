import pytest

from opvitals.knowledge.versions import in_range, version
from opvitals.kube.units import parse_duration, parse_quantity
from opvitals.tree.setvalues import parse_path


@pytest.mark.parametrize(
    ("text", "value"),
    [("500m", 0.5), (".5", 0.5), ("1e3", 1000), ("1E", 10**18), ("1.5Gi", 1536 * 2**20), ("100n", 0.001), ("1K", None)],
)
def test_quantities(text, value):
    assert parse_quantity(text) == value


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("1h2m3.5s", 3723.5),
        ("1500ms", 1.5),
        ("0", 0),
        ("-2s", -2),
        (".5m", 30),
        ("60", None),
        ("1d", None),
        ("5 s", None),
        ("", None),
    ],
)
def test_durations(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("1.2.x", "1.2.9", "1.3.0"),
        ("~1.2.3", "1.2.9", "1.2.2"),
        ("^0.4.1", "0.4.7", "0.5.0"),
        ("^1.4", "1.9.0", "2.0.0"),
        (">=1.0.0, <=1.2", "1.2.5", "1.3.0"),
        ("1.0.0 - 1.1.0 || >2", "3.0.0", "2.5.0"),
    ],
)
def test_ranges(text, inside, outside):
    assert (in_range(version(inside), text), in_range(version(outside), text)) == (True, False)


@pytest.mark.parametrize(
    ("text", "route"), [(r"a\.b.c[1].d", ["a.b", "c", 1, "d"]), ("a[", None), ("", None), ("a..b", None)]
)
def test_set_paths(text, route):
    assert parse_path(text) == route
