"""Fuzzes the reader and our own parsers. Needs atheris; further arguments go to libFuzzer.

usage: python tools/fuzz.py [terraform] CORPUS_FOLDER -max_total_time=600

With `terraform`, each input is evaluated and scanned as a .tf file, and the folder is first filled with generated ones.
"""

import contextlib
import gc
import os
import random
import re
import sys
import tempfile
from pathlib import Path

import atheris

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from terraform_configurations import configuration
from terraform_expressions import SURROUNDINGS, Generator

with atheris.instrument_imports(include=["opvitals"]):
    from opvitals.cli.main import main
    from opvitals.errors import Unreadable
    from opvitals.facts.controller.container import Container
    from opvitals.facts.controller.election import election_facts
    from opvitals.facts.controller.surroundings import Surroundings
    from opvitals.files.tree import Disk
    from opvitals.hcl.module import Library
    from opvitals.hcl.parse import parse_template
    from opvitals.hcl.run import Run
    from opvitals.hcl.scope import Scope
    from opvitals.hcl.values import Refusal
    from opvitals.hcl.worlds import Choices
    from opvitals.knowledge.binary import Binary
    from opvitals.knowledge.versions import parse_range, parse_version
    from opvitals.kube.images import split_image
    from opvitals.kube.index import Index
    from opvitals.kube.manifest import manifest_of
    from opvitals.kube.release import split_reference
    from opvitals.kube.units import parse_duration, parse_quantity, parse_timing, show
    from opvitals.sources.terraform import roots  # noqa: F401
    from opvitals.syntax.document import Place, Source, nowhere
    from opvitals.syntax.file import load
    from opvitals.syntax.workspace import Workspace
    from opvitals.tree.node import Node, embedded, root
    from opvitals.tree.setvalues import set_layers, typed

_RELEASE = 'resource "helm_release" "a" {\nchart = "oci://public.ecr.aws/karpenter/karpenter"\n%s\n}\n'
_TERM = re.compile(rb'"[^"$\n]*"|(?:var|local|each)\.\w+|\b[0-9][0-9.]*|\b(?:true|false|null)\b|\[\]|\{\}')
_ODD = (
    "null",
    "-1",
    "0.5",
    "1e99",
    "1e-99",
    '""',
    "[[]]",
    "[null]",
    "{ a = null }",
    '"\\ud800"',
    '"\\ue000"',
    "var.none",
)
# Where a generated expression, @, is put.
_USES = (
    _RELEASE % "values = [@]",
    _RELEASE % "values = [yamlencode({ controller = { resources = (@) } })]",
    _RELEASE % 'set = [{ name = "controller.resources.requests.cpu", value = (@) }]',
    _RELEASE % 'for_each = (@)\ndynamic "set" {\nfor_each = each.value\ncontent { name = set.key }\n}',
    'resource "kubernetes_manifest" "a" {\nmanifest = { apiVersion = "apps/v1", kind = "Deployment", spec = (@) }\n}\n',
    'module "a" {\nsource = "aws-ia/eks-blueprints-addons/aws"\nenable_karpenter = true\nkarpenter = (@)\n}\n',
    _RELEASE % "values = [jsonencode(var.a)]" + 'variable "a" {\ntype = map(set(string))\ndefault = (@)\n}\n',
)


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


def sow(corpus: Path, repository: Path) -> None:
    """Seeds from the tests' generators, and the files that they refer to."""
    generator = Generator(random.Random(0), unknowns=0.15)
    seeds = [_USES[number % len(_USES)].replace("@", case) for number, case in enumerate(generator.cases(2))]
    files = {**SURROUNDINGS, **generator.files, ".git/HEAD": ""}
    for seed in range(5):
        made = configuration(random.Random(seed))[0]
        seeds.append(made["outer/inner/main.tf"].replace("../..", "."))
        files |= {name: made[name] for name in ("sizes/main.tf", "values.tftpl", "plain.yaml")}
    for folder, texts in ((corpus, {f"seed{number}": each for number, each in enumerate(seeds)}), (repository, files)):
        for name, text in texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)


def evaluate(data: bytes, folder: str) -> None:
    """Every argument of every block, and the same text as a template."""
    library = Library(Workspace(Disk(), [folder], (), lambda message: None))
    evaluator = Scope(Run(library, folder, Choices({})), library.module(folder), lambda name: None).evaluator
    file = library.parsed(os.path.join(folder, "main.tf"))
    with contextlib.suppress(Refusal, RecursionError, Unreadable):
        for block in file.blocks if file else ():
            for attribute in block.attributes.values():
                evaluator.evaluate(attribute.expression)
        evaluator.evaluate(parse_template(Source("template", data.decode(errors="replace"))))


def one_module(data: bytes, repository: Path) -> None:
    (repository / "main.tf").write_bytes(data)
    evaluate(data, str(repository))
    with open(os.devnull, "w") as sink, contextlib.redirect_stdout(sink), contextlib.redirect_stderr(sink):
        main(["fix", "--diff", str(repository)] if len(data) % 4 == 0 else ["scan", str(repository)])
    # A command turns the collector off, as its process is about to end.
    gc.enable()


def mutate(data: bytes, most: int, seed: int) -> bytes:
    """Few random bytes are valid, so mostly a name, a number or a string becomes an expression of any type."""
    rng = random.Random(seed)
    terms = list(_TERM.finditer(data))
    if not terms or rng.random() < 0.3:
        return atheris.Mutate(data, most)
    term, generator = rng.choice(terms), Generator(rng, unknowns=0.2)
    new = rng.choice(
        [rng.choice(_ODD), generator.lines(), *(generator.expression(kind, 1) for kind in ("data", "scalar"))]
    )
    return (data[: term.start()] + new.encode() + data[term.end() :])[:most]


def fuzz_terraform(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Without the first, a crash is an exit code.
        os.environ |= {"OPVITALS_DEBUG": "1", "XDG_CACHE_HOME": os.path.join(folder, "cache")}
        repository = Path(folder, "repository")
        sow(Path(arguments[1]), repository)
        atheris.Setup(arguments, lambda data: one_module(data, repository), custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    if sys.argv[1:2] == ["terraform"]:
        fuzz_terraform([sys.argv[0], *sys.argv[2:]])
    else:
        atheris.Setup(sys.argv, one_input)
        atheris.Fuzz()
