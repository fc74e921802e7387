"""The releases that a chart's templates declare, as far as their text shows them without Helm."""

import re
from collections.abc import Iterator

from ..files.tree import text_of
from ..kube.gap import RELEASE, RENDER, Gap, Thing
from ..kube.release import Release, split_reference
from ..patterns import regex
from ..syntax.document import Source
from ..syntax.workspace import Workspace
from ..tree.node import Node

_DEPLOYING = regex(r"""^kind: *["']?(Application|ApplicationSet|HelmRelease|HelmChart)["']? *\r?$""", re.M)
_SEPARATOR = regex(r"^---", re.M)
# As a key, or as an argument of `dict` for a helper that writes the key.
_CHART = regex(r"""^[ \t-]*chart: *([^\s#].*)|"chart(?:Name)?" +("[\w./-]+")""", re.M)
_CHART_REF = regex(r"^ +chartRef: *\r?\n(?: +(?:kind|namespace|apiVersion):.*\n){0,3} +name: *(.+)", re.M)
_NAME = regex(r"[A-Za-z0-9][\w./:-]*")
_PATH = regex(r"(\.Values|\$\w*|(?<=[\s({]))((?:\.\w+)+)")
_DEFAULT = regex(r'default +"([\w./-]+)"')


def declared_in(paths: list[str], release: Release, workspace: Workspace) -> Iterator[Gap]:
    """A template that is YAML as it stands is read as a manifest instead."""
    values = release.values()
    for path in paths:
        source = Source(path, text_of(workspace.tree, path))
        if not _DEPLOYING.search(source.text) or workspace.file(path).documents:
            continue
        starts = [0, *(match.start() for match in _SEPARATOR.finditer(source.text))]
        for start, end in zip(starts, [*starts[1:], len(source.text)], strict=True):
            if not (kind := _DEPLOYING.search(source.text, start, end)):
                continue
            for match in (*_CHART.finditer(source.text, start, end), *_CHART_REF.finditer(source.text, start, end)):
                group = match.lastindex or 0
                for name in dict.fromkeys(_names(match[group], values)):
                    yield Gap(
                        reason=f"its {kind[1]} is in a chart's template, which is not rendered",
                        place=source.locate(match.start(group), match.end(group)),
                        files=release.files | {path},
                        thing=Thing(RELEASE, split_reference(name)[1]),
                        remedy=RENDER,
                    )


def _names(written: str, values: Node) -> list[str]:
    text = written.partition(" #")[0].strip().strip("\"'")
    if _NAME.fullmatch(text):
        return [text]
    reference = _PATH.search(text) if text.startswith("{{") and text.endswith("}}") and text.count("{{") == 1 else None
    if not reference:
        return []
    route = reference[2].split(".")[1:]
    if reference[1] == ".Values" or route[0] == "Values":
        found = [values.get(*route[route[0] == "Values" :]).text]
    else:
        # In a loop over the values, every key of that name may be the one.
        found = list(_texts_under(route[-1], values)) if "chart" in route[-1].lower() else []
    return [name for name in found if _NAME.fullmatch(name)] or _DEFAULT.findall(text)


def _texts_under(key: str, block: Node, depth: int = 4) -> Iterator[str]:
    if block.child("enabled").raw is False or not depth:
        return
    yield block.child(key).text
    for child in [each for _, each in block.items()] or block.elements():
        if child.is_map or child.is_list:
            yield from _texts_under(key, child, depth - 1)
