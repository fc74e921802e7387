"""A chart on disk: its own values, and the releases of its dependencies."""

import os
from collections.abc import Iterator

from ..files.paths import ancestors, joined
from ..files.tree import FOLDER, entries_of, text_of
from ..knowledge.versions import parse_version
from ..kube.gap import RELEASE, Gap, Thing
from ..kube.manifest import Manifest
from ..kube.release import HELM, ChartText, Release, files_of, nested, split_reference
from ..syntax.document import Place
from ..syntax.workspace import Workspace
from ..tree.layers import DisputedNull, merge
from ..tree.node import Node, assembled, rewritten
from .charttemplates import ChartTemplates
from .reader import Reader
from .templatedreleases import declared_in

_MAX_DEPTH = 5


class LocalCharts:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._texts: dict[str, ChartText] = {}
        self.templates: ChartTemplates | None = None
        """What reads workloads from the templates, unless Helm will."""
        self.objects: list[Manifest] = []
        """What it has read for the releases that were expanded."""

    def expand(self, release: Release) -> Iterator[Release]:
        """A release of a chart on disk as releases of named charts. Any other release is itself."""
        for part in self.parts(release):
            if isinstance(part, Gap):
                self._reader.gaps[part] = None
            elif isinstance(part, Manifest):
                self.objects.append(part)
            else:
                yield part

    def parts(self, release: Release, depth: int = 0) -> Iterator[Release | Gap | Manifest]:
        """What a release consists of: its dependencies, and then what the chart's own templates show or hide."""
        if not release.folder or not self._reader.workspace.is_chart(release.folder) or depth > _MAX_DEPTH:
            yield release
            return
        chart, lock = self._read("Chart.yaml", release), self._read("Chart.lock", release)
        if not chart.is_map or not chart.place:
            self._reader.gap("the chart's Chart.yaml cannot be read", Node(None, release.place))
            return
        listed = chart.child("dependencies").elements()
        listed = listed or self._read("requirements.yaml", release).child("dependencies").elements()
        dependencies = [*listed, *self._undeclared(release.folder, listed, chart)]
        release = self._with_own_values(release, {each.get("alias").text or each.get("name").text for each in listed})
        release = release._replace(files=release.files | files_of([chart, lock]), replaces_values=False)
        for dependency in dependencies:
            if dependency.place and is_enabled(dependency, merge(release.layers)):
                yield from self.parts(self._dependency(release, dependency, dependency.place, lock), depth + 1)
        # A wrapper is often named after the chart that it wraps.
        name = chart.child("name").text
        wraps = any(each.child("name").text in name for each in listed if each.child("repository").truthy)
        yield from self._own_parts(release, chart, wraps, has_dependencies=bool(dependencies))

    def _own_parts(
        self, release: Release, chart: Node, wraps: bool, has_dependencies: bool
    ) -> Iterator[Release | Gap | Manifest]:
        """`chart` is its Chart.yaml."""
        assert chart.place
        name, text = chart.child("name").text, self._text(release.folder)
        if any(word in kind for kind in text.kinds for word in ("Application", "Helm")):
            yield from declared_in(self._templates(release.folder), release, self._reader.workspace)
        if self.templates and text.templates:
            seen = self.templates.seen_in(self._templates(release.folder), text, release, name, wraps)
            yield from seen.parts
            text = text._replace(settled=seen.settled)
        if text.settled and text.runs_nothing:
            return
        if wraps and text.runs_something:
            reason, thing = f"the templates of the chart {name} are not rendered", Thing(RELEASE, name, release.site)
            yield Gap(reason, chart.place.child("name"), unrendered=name, thing=thing)
        elif not wraps and (text.templates or not has_dependencies) and chart.child("type").text != "library":
            yield release._replace(chart=name, version=chart.child("version"), on_disk=text)

    def _read(self, name: str, release: Release) -> Node:
        path = os.path.join(release.folder, name)
        is_there = self._reader.workspace.is_file(path)
        return next(iter(self._reader.layers(path, Node(None, release.place)) if is_there else ()), Node())

    def _with_own_values(self, release: Release, subcharts: set[str]) -> Release:
        own = self._read("values.yaml", release)
        if release.replaces_values or not (own.present or own.unknown):
            return release
        others = [layer for layer in release.layers if not own.place or layer.place != own.place]
        # A deployer that names values.yaml passes it as the user's values, where a null always deletes.
        if len(others) < len(release.layers) and release.deployer != HELM:
            return release
        for key in subcharts.intersection(own.names()):
            if not (block := rewritten(own.child(key), lambda data: data is None, _disputed)).is_as_read:
                own = own.with_child(key, block)
        is_first = own.is_map and not any(layer.is_map for layer in release.layers)
        home = own.place if is_first and own.place else release.home
        return release._replace(layers=(own, *others), home=home, files=release.files | files_of([own]))

    def _templates(self, folder: str) -> list[str]:
        workspace = self._reader.workspace
        return list(filter(workspace.is_file, workspace.walker.glob(folder, "templates/**/*")))

    def _text(self, folder: str) -> ChartText:
        if folder not in self._texts:
            workspace = self._reader.workspace
            paths = self._templates(folder)
            templates = "".join(_searchable(path, text_of(workspace.tree, path)) for path in paths)
            values = os.path.join(folder, "values.yaml")
            self._texts[folder] = ChartText(templates, workspace.file(values).source.text)
        return self._texts[folder]

    def _undeclared(self, folder: str, listed: list[Node], chart: Node) -> Iterator[Node]:
        """Helm also renders the charts in charts/ that Chart.yaml does not list."""
        workspace, charts = self._reader.workspace, os.path.join(folder, "charts")
        declared = {dependency.child("name").text for dependency in listed}
        for name, kind in entries_of(workspace.tree, charts).items() if self._reader.if_readable(charts) else ():
            if kind == FOLDER and name not in declared and workspace.is_chart(os.path.join(charts, name)):
                yield assembled({"name": Node(name)}, chart.place)

    def _dependency(self, parent: Release, dependency: Node, place: Place, lock: Node) -> Release:
        name, version = dependency.child("name").text, dependency.child("version")
        if not parse_version(version.text):
            locked = (entry for entry in lock.child("dependencies").elements() if entry.child("name").text == name)
            version = next((entry.child("version") for entry in locked), version)
        repository, folder = dependency.child("repository").text, ""
        if repository.startswith("file://") or not repository:
            folder = joined(parent.folder, repository.removeprefix("file://") or os.path.join("charts", name))
        return nested(parent, dependency.child("alias").text or name)._replace(
            chart=name,
            version=version,
            around=parent.around + self._text(parent.folder).templates,
            place=place.child("name"),
            repository=repository,
            folder=folder and self._reader.if_readable(folder),
            download=self._download(os.path.join(parent.folder, "charts"), name),
        )

    def _download(self, charts: str, name: str) -> str:
        entries = entries_of(self._reader.workspace.tree, charts) if self._reader.if_readable(charts) else {}
        return next((os.path.join(charts, each) for each in entries if split_reference(each)[1] == name), "")


def _searchable(path: str, template: str) -> str:
    """An action at the margin may make objects, but not in a file of helpers, whose name starts with an underscore."""
    return f"\n{template}".replace("\n{{", "\n {{") if os.path.basename(path).startswith("_") else f"\n{template}"


def _disputed(null: Node) -> Node:
    return DisputedNull(None, null.place)


def parent_chart(path: str, workspace: Workspace) -> str | None:
    """The Chart.yaml of the chart in whose charts/ folder this file lies."""
    if f"{os.sep}charts{os.sep}" not in path:
        return None
    folders = (os.path.dirname(folder) for folder in ancestors(path) if os.path.basename(folder) == "charts")
    return next((os.path.join(folder, "Chart.yaml") for folder in folders if workspace.is_chart(folder)), None)


def is_enabled(dependency: Node, values: Node) -> bool:
    for path in dependency.child("condition").text.split(","):
        if isinstance(condition := values.get(*path.strip().split(".")).raw, bool):
            return condition
    tags = [values.get("tags", tag.text).raw for tag in dependency.child("tags").elements()]
    return True in tags or False not in tags
