"""A node's shortcuts give what the long way gives, however the node was made."""

import pytest

from opvitals.syntax.file import load
from opvitals.tree.layers import merge
from opvitals.tree.node import Node, root


def read(text):
    return root(load("/values.yaml", text.encode()).documents[0])


MADE = {
    "read": lambda: read("a: {b: 1, c: [2]}"),
    "merged": lambda: merge([read("a: {b: 0, c: [2]}"), read("a: {b: 1}")]),
    "over defaults": lambda: merge([read("a: {b: 1}")], read("a: {c: [2]}")),
    "patched": lambda: read("a: {b: 0, c: [2]}").with_value(("a", "b"), Node(1)),
}


@pytest.mark.parametrize("how", MADE)
def test_a_glance_gives_the_data_at_a_route(how):
    node = MADE[how]()
    assert node.glance("a") == {"b": 1, "c": [2]}
    assert node.glance("a", "b") == 1
    assert node.glance("a", "b", "below") is None
    assert node.glance("other", "b") is None
