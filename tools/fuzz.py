"""Fuzzes the reader and our own parsers. Needs atheris; further arguments go to libFuzzer.

usage: python tools/fuzz.py CORPUS_FOLDER -max_total_time=600
"""

import sys

import atheris

with atheris.instrument_imports(include=["opvitals"]):
    from opvitals.facts.controller.container import Container
    from opvitals.facts.controller.election import election_facts
    from opvitals.facts.controller.surroundings import Surroundings
    from opvitals.knowledge.binary import Binary
    from opvitals.knowledge.versions import parse_range, parse_version
    from opvitals.kube.images import split_image
    from opvitals.kube.index import Index
    from opvitals.kube.manifest import manifest_of
    from opvitals.kube.release import split_reference
    from opvitals.kube.units import parse_duration, parse_quantity, parse_timing, show
    from opvitals.syntax.document import Place, nowhere
    from opvitals.syntax.file import load
    from opvitals.tree.node import Node, embedded, root
    from opvitals.tree.setvalues import set_layers, typed


def locate_all(node: Node, budget: list[int]) -> None:
    budget[0] -= 1
    if budget[0] > 0 and node.place:
        for place in (node.place, Place(node.place.document, (*node.place.route, "absent"))):
            location = place.locate()
            assert 1 <= location.column < location.end_column and location.line >= 1
        inner = embedded(node) if "\n" in node.text and budget[0] % 2 else []
        for child in (*(child for _, child in node.items()), *node.elements(), *inner):
            locate_all(child, budget)


def read(data: bytes) -> None:
    file = load("/a.yaml", data, piped=len(data) % 2 == 0)
    for error in file.errors:
        file.source.locate(error.offset)
    for document in file.documents:
        locate_all(root(document), [60])


def parse(text: str) -> None:
    if (quantity := parse_quantity(text)) is not None and quantity < 2**40:
        assert parse_quantity(show(quantity, "cpu")) == parse_quantity(show(quantity, "memory")) == quantity
    for parser in (parse_duration, parse_version, parse_range, split_image, split_reference):
        parser(text)
    parse_timing(text, "milliseconds")
    path, _, value = text.partition("=")
    for layer in set_layers([(each, typed(Node(value))) for each in path.split(",")], [Node({"a": [1, {"b": 2}]})]):
        layer.names()


def flags(text: str) -> None:
    words = text.split("\n")
    container = {"args": words, "env": [dict(zip(("name", "value"), w.split("=", 1), strict=False)) for w in words]}
    workload = manifest_of(Node({}, nowhere()), "Deployment")
    election_facts(Container(workload, Node(container), Surroundings(Index([]))), Binary(), is_exact=False)


def one_input(data: bytes) -> None:
    read(data)
    parse(data.decode(errors="replace"))
    flags(data.decode(errors="replace"))


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
