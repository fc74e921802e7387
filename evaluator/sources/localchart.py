"""A chart on disk: its own values, and the releases of its dependencies."""

import contextlib
import os
from collections.abc import Iterator

from ..errors import Unreadable
from ..files.walk import ancestors
from ..knowledge.versions import parse_version
from ..kube.release import Release, files_of
from ..syntax.document import Place
from ..syntax.file import read_bytes
from ..tree.layers import merge
from ..tree.node import Node, assembled
from .reader import Reader

_MAX_DEPTH = 5


def is_chart(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "Chart.yaml"))


def expand(release: Release, reader: Reader, depth: int = 0) -> Iterator[Release]:
    """A release of a chart on disk as releases of named charts. Any other release is itself."""
    if not release.folder or not is_chart(release.folder) or depth > _MAX_DEPTH:
        yield release
        return
    origin = Node(None, release.place)

    def read(name: str) -> Node:
        path = os.path.join(release.folder, name)
        documents = reader.layers(path, origin) if os.path.isfile(path) else []
        return documents[0] if documents else Node()

    chart, own, lock = read("Chart.yaml"), read("values.yaml"), read("Chart.lock")
    if not chart.is_map or not chart.place:
        return
    if (own.present or own.unknown) and own.place not in [layer.place for layer in release.layers]:
        is_first = not any(layer.is_map for layer in release.layers) and own.is_map
        release = release._replace(
            layers=(own, *release.layers), home=own.place if is_first and own.place else release.home
        )
    release = release._replace(files=release.files | files_of([chart, own, lock]))
    dependencies = chart.child("dependencies").elements() or read("requirements.yaml").get("dependencies").elements()
    for dependency in (*dependencies, *_undeclared(release.folder, dependencies, chart)):
        if dependency.place and _is_enabled(dependency, merge(release.layers)):
            yield from expand(_dependency(release, dependency, dependency.place, lock, reader), reader, depth + 1)
    name = chart.child("name").text
    # A wrapper is often named after the chart that it wraps.
    wraps = any(
        dependency.child("name").text in name for dependency in dependencies if dependency.get("repository").truthy
    )
    if not wraps:
        yield release._replace(chart=name, version=chart.child("version"), templates=_templates(release.folder, reader))


def _templates(folder: str, reader: Reader) -> str:
    texts = []
    for parent, _, names in os.walk(os.path.join(folder, "templates")):
        for path in filter(reader.workspace.contains, (os.path.join(parent, name) for name in names)):
            with contextlib.suppress(Unreadable):
                texts.append(read_bytes(path).decode(errors="replace"))
    return "\n".join(texts)


def parent_chart(path: str) -> str | None:
    """The Chart.yaml of the chart in whose charts/ folder this file lies."""
    folders = (os.path.dirname(folder) for folder in ancestors(path) if os.path.basename(folder) == "charts")
    return next((os.path.join(folder, "Chart.yaml") for folder in folders if is_chart(folder)), None)


def _undeclared(folder: str, dependencies: list[Node], chart: Node) -> Iterator[Node]:
    """Helm also renders the charts in charts/ that Chart.yaml does not list."""
    charts, declared = os.path.join(folder, "charts"), {dependency.child("name").text for dependency in dependencies}
    for name in sorted(os.listdir(charts)) if os.path.isdir(charts) else []:
        if name not in declared and is_chart(os.path.join(charts, name)):
            yield assembled({"name": Node(name)}, chart.place)


def _is_enabled(dependency: Node, values: Node) -> bool:
    for path in dependency.child("condition").text.split(","):
        if isinstance(condition := values.get(*path.strip().split(".")).raw, bool):
            return condition
    tags = [values.get("tags", tag.text).raw for tag in dependency.child("tags").elements()]
    return True in tags or False not in tags


def _dependency(parent: Release, dependency: Node, place: Place, lock: Node, reader: Reader) -> Release:
    name, version = dependency.child("name").text, dependency.child("version")
    if not parse_version(version.text):
        locked = (entry for entry in lock.child("dependencies").elements() if entry.child("name").text == name)
        version = next((entry.child("version") for entry in locked), version)
    repository = dependency.child("repository").text
    folder = ""
    if repository.startswith("file://") or not repository:
        relative = repository.removeprefix("file://") or os.path.join("charts", name)
        folder = os.path.normpath(os.path.join(parent.folder, relative))
    return nested(parent, dependency.child("alias").text or name)._replace(
        chart=name,
        version=version,
        place=place.child("name"),
        repository=repository,
        folder="" if not folder or reader.workspace.obstacle(folder) else folder,
    )


def nested(parent: Release, key: str) -> Release:
    """A subchart reads the block under its name, and `global`."""
    shared = [assembled({"global": layer.child("global")}) for layer in parent.layers if layer.child("global").present]
    return parent._replace(
        layers=(*(layer.child(key) for layer in parent.layers), *shared), home=parent.home.child(key)
    )
