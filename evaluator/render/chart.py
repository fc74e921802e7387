"""A chart on disk with its subcharts, as Helm would have it after `helm dependency build`."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator

from ..errors import Unreadable
from ..files.paths import joined, relative_to
from ..helm.package import Files, from_archive, from_folder, templates_in
from ..knowledge.conventions import conventions
from ..knowledge.versions import parse_version
from ..namedtuples import NamedTuple
from ..syntax.file import load
from ..syntax.workspace import Workspace
from ..tree.node import CHART, Node, root

Keys = tuple[str, ...]
_MAX_DEPTH = 8
_OWN_FILES = ("Chart.yaml", "Chart.lock", "requirements.yaml", "values.yaml", "templates/", "crds/")


class Chart(NamedTuple):
    path: str
    """Its folder, or the package that it is in."""
    is_packed: bool
    files: Files
    """Without those of its subcharts."""
    metadata: Node
    defaults: Node
    """Its values.yaml, without places."""
    is_vendored: bool
    dependencies: tuple[Dependency, ...] = ()

    @property
    def name(self) -> str:
        return self.metadata.child("name").text

    @property
    def looks_published(self) -> bool:
        """`helm package` sorts the keys of Chart.yaml."""
        keys = self.metadata.names()
        return keys == sorted(keys) and not {"home", "sources", "maintainers"}.isdisjoint(keys)

    def path_of(self, file: str) -> str:
        return self.path if self.is_packed else joined(self.path, file)

    def templates(self) -> dict[str, str]:
        return templates_in(self.files)

    def walk(self, keys: Keys = ()) -> Iterator[tuple[Keys, Chart]]:
        """Itself and each subchart, with the keys that its values are under."""
        yield keys, self
        for each in self.dependencies:
            yield from each.chart.walk((*keys, each.key)) if each.chart else ()

    def paths(self) -> frozenset[str]:
        """The files on disk that make its render."""
        charts = (chart for _, chart in self.walk())
        return frozenset(chart.path_of(name) for chart in charts for name in chart.files if name.startswith(_OWN_FILES))

    def for_helm(self) -> Files:
        """No cluster is in view, so any version will do. An empty chart stands in for a missing one."""
        files = dict(self.files)
        files["Chart.yaml"] = re.sub(rb"\bkubeVersion(?=[\"']? *:)", b"x-kubeVersion", files["Chart.yaml"])
        for each in self.dependencies:
            inner = each.chart.for_helm() if each.chart else {"Chart.yaml": _stand_in(each.entry)}
            files |= {f"charts/{each.folder}/{name}": content for name, content in inner.items()}
        return files


class Dependency(NamedTuple):
    key: str
    entry: Node
    """In Chart.yaml. Absent for a chart in charts/ that is not listed there."""
    chart: Chart | None
    folder: str
    """In the copy that Helm gets. The aliases of a chart share one."""


def _stand_in(entry: Node) -> bytes:
    version = parse_version(entry.child("version").text.lstrip("^~>= "))
    return json.dumps(
        {"apiVersion": "v2", "name": entry.child("name").text, "version": str(version or "0.0.0")}
    ).encode()


class Charts:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._loaded: dict[str, Chart] = {}

    def at(self, path: str, above: tuple[str, ...] = ()) -> Chart:
        """In a folder or a package. Raises Unreadable."""
        tree = self._workspace.tree
        if tree.resolve(path) in above or len(above) > _MAX_DEPTH:
            raise Unreadable("its dependencies lead back to it")
        if path not in self._loaded:
            is_packed = self._workspace.is_file(path)
            contains = self._workspace.bounds.contains
            files = from_archive(tree.read(path)) if is_packed else from_folder(tree, path, contains)
            self._loaded[path] = self._chart(path, is_packed, files, (*above, tree.resolve(path)))
        return self._loaded[path]

    def _chart(self, path: str, is_packed: bool, files: Files, above: tuple[str, ...]) -> Chart:
        if "Chart.yaml" not in files or len(above) > _MAX_DEPTH:
            raise Unreadable(f"{os.path.basename(path)} has no Chart.yaml, or its subcharts nest too deeply")

        def read(name: str) -> Node:
            is_on_disk = name in files and not is_packed
            file = self._workspace.file(joined(path, name)) if is_on_disk else load(name, files.get(name, b""))
            node = root(file.documents[0]) if file.documents else Node()
            return node if is_on_disk else node.at(None)

        folders = relative_to(path, self._workspace.bounds.root_of(os.path.join(path, "Chart.yaml"))).split("/")
        chart = Chart(
            path=path,
            is_packed=is_packed,
            files={name: content for name, content in files.items() if not name.startswith("charts/")},
            metadata=read("Chart.yaml"),
            defaults=Node(read("values.yaml").raw, None, CHART),
            is_vendored=is_packed or not set(conventions()["vendorFolders"]).isdisjoint(folders),
        )
        entries = chart.metadata.child("dependencies").elements()
        entries = entries or read("requirements.yaml").child("dependencies").elements()
        inner = dict(self._in_charts_folder(chart, files, above))
        listed = [self._dependency(chart, entry, inner, above) for entry in entries]
        names = {entry.child("name").text for entry in entries}
        others = [Dependency(each.name, Node(), each, name) for name, each in inner.items() if each.name not in names]
        return chart._replace(dependencies=(*listed, *others))

    def _in_charts_folder(self, parent: Chart, files: Files, above: tuple[str, ...]) -> Iterator[tuple[str, Chart]]:
        for name in dict.fromkeys(each.split("/")[1] for each in files if each.startswith("charts/")):
            inner, path = f"charts/{name}", parent.path_of(f"charts/{name}")
            if name.startswith(("_", ".")):
                continue
            if name.endswith(".tgz") and inner in files:
                try:
                    content = from_archive(files[inner])
                except Unreadable as error:
                    raise Unreadable(f"{inner}: {error.cause}") from None
                yield f"{name}.d", self._chart(path, True, content, (*above, path))
            elif f"{inner}/Chart.yaml" in files:
                content = {each[len(inner) + 1 :]: data for each, data in files.items() if each.startswith(f"{inner}/")}
                yield name, self._chart(path, parent.is_packed, content, (*above, path))

    def _dependency(self, parent: Chart, entry: Node, inner: dict[str, Chart], above: tuple[str, ...]) -> Dependency:
        name, repository = entry.child("name").text, entry.child("repository").text
        key, plain = entry.child("alias").text or name, re.sub(r"\W", "-", name)
        source = joined(parent.path, repository.removeprefix("file://"))
        is_local = repository.startswith("file://")
        # A package of a local chart is only a build of it, and may be stale.
        is_in_view = is_local and not parent.is_packed and not self._workspace.bounds.obstacle(source)
        if is_in_view and self._workspace.is_chart(source):
            return Dependency(key, entry, self.at(source, above), f"local-{plain}")
        copies = {folder: chart for folder, chart in inner.items() if chart.name == name}
        exact = (
            folder for folder in copies if copies[folder].metadata.get("version").text == entry.get("version").text
        )
        folder = next(exact, None) or next(reversed(copies), None)
        if not folder:
            return Dependency(key, entry, None, f"missing-{plain}")
        is_vendored = copies[folder].is_vendored or bool(repository and not is_local)
        return Dependency(key, entry, copies[folder]._replace(is_vendored=is_vendored), folder)
