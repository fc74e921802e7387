"""The shape that docs/development.md describes."""

import ast
import re

import pytest
from harness import ROOT

from opvitals.knowledge.catalogue import Catalogue

SOURCE = ROOT / "evaluator"
# Each part may import only those before it.
ORDER = [
    "policies",
    "errors",
    "namedtuples",
    "patterns",
    "files",
    "helm",
    "syntax",
    "hcl",
    "tree",
    "kube",
    "observed",
    "knowledge",
    "config",
    "sources",
    "charts",
    "facts",
    "coverage",
    "render",
    "rules",
    "accept",
    "scan",
    "change",
    "report",
    "fix",
    "diagnose",
    "learn",
    "cli",
    "__main__",
]
MODULES = sorted(path for path in SOURCE.rglob("*.py") if path != SOURCE / "__init__.py")
ASKS_THE_DISK = re.compile(
    r"(?<![.\w])(?<!def )open\(|os\.(open|stat|listdir|scandir|walk)\b|os\.path\.(exists|is(file|dir|link)|realpath)|pathlib"
)


def part_of(path):
    return path.relative_to(SOURCE).parts[0].removesuffix(".py")


def imported_parts(path):
    depth = len(path.relative_to(SOURCE).parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level == depth:
            names = [node.module.partition(".")[0]] if node.module else [alias.name for alias in node.names]
            yield from (name for name in names if name != "__version__")


def test_imports_point_one_way():
    pairs = {(part_of(path), other) for path in MODULES for other in imported_parts(path)}
    assert ("scan", "sources") in pairs
    assert [pair for pair in pairs if ORDER.index(pair[1]) > ORDER.index(pair[0])] == []


def test_only_one_folder_touches_files():
    touching = {part_of(path) for path in MODULES if ASKS_THE_DISK.search(path.read_text(encoding="utf-8"))}
    assert touching == {"files"}


@pytest.mark.parametrize("profile", Catalogue().all(), ids=lambda profile: profile.name)
def test_the_engine_names_no_controller(profile):
    # These two are also deployers, whose objects the engine reads.
    word = re.compile(rf"\b{re.escape(profile.name)}\b", re.I)
    naming = [path.name for path in MODULES if word.search(path.read_text(encoding="utf-8"))]
    assert naming == [] or profile.name in ("flux", "argo-cd")


def test_every_package_goes_into_the_wheel():
    listed = set(re.findall(r'"(opvitals[\w.]*)"', (ROOT / "pyproject.toml").read_text()))
    folders = {path.parent.relative_to(SOURCE).parts for path in MODULES}
    assert {".".join(("opvitals", *parts)) for parts in folders} <= listed
