import random

import pytest
from layouts import leaves, random_data, written

from opvitals.syntax.document import Place
from opvitals.syntax.file import load
from opvitals.tree.node import embedded, root


@pytest.mark.parametrize("seed", range(150))
def test_every_position_points_at_the_text_it_claims(seed):
    rng = random.Random(seed)
    data = random_data(rng)
    text, depth = written(rng, data)
    node = root(load("/a.yaml", text.encode()).documents[-1])
    for _ in range(depth):
        (node,) = embedded(node.child("inner"))
    assert node.raw == data
    for route, value in leaves(data):
        location = Place(node.place.document, route).locate()
        line = text.split("\n")[location.line - 1]
        claimed = line[location.column - 1 : location.end_column - 1].replace('"', "").replace("'", "")
        assert claimed == (f"{route[-1]}: {value}" if isinstance(route[-1], str) else str(value))
