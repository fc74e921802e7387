"""Makes releases of the values files that are left once every deployer has claimed its own."""

import os
from collections.abc import Iterator

from ...config import Config
from ...knowledge.catalogue import Catalogue
from ...knowledge.conventions import telling_name
from ...knowledge.signs import is_controller_chart
from ...kube.release import Release, files_of, nested
from ...kube.site import Site
from ...syntax.document import Document, Place, is_object, nowhere
from ...syntax.file import EMPTY, File
from ...tree.node import Node, unseen
from ..localchart import parent_chart
from ..reader import Reader, unknown_if_encrypted
from ..request import RenderedChart, Selection
from .binding import by_signature, chart_for, is_named_values, name_hints, shares_keys
from .declared import declared_stacks
from .scripted import scripted_releases
from .stacks import Stacks, is_base, with_possible_layers

# A stack's `home`: the position of the file into which a cure writes what no file sets.
LOWEST, HIGHEST = 0, -1


def could_be_values(file: File) -> bool:
    return bool(file.documents) and all(
        isinstance(document.data, dict) and not is_object(document.data) for document in file.documents
    )


def _sets_a_pod(block: Node) -> bool:
    return block.is_map and any(word in str(block.plain()) for word in ("'resources'", "Probe'", "'enabled'"))


class ValuesFiles:
    def __init__(self, reader: Reader, selection: Selection, catalogue: Catalogue, config: Config, chart: str) -> None:
        """`chart` is what --chart says."""
        self._reader = reader
        self._workspace = reader.workspace
        self._selection = selection
        self._catalogue = catalogue
        self._config = config
        self._chart = chart
        self._stacks = Stacks(reader.workspace, catalogue)
        self.unbound: set[str] = set()
        """Files that look like values, but whose chart could not be told."""
        self._strays: list[Release] = []
        """Those of them that lie in a subfolder of a chart and set its subcharts' values."""

    def releases(self, paths: list[str]) -> list[Release]:
        """A base is judged as its overlays leave it, and a subchart through its parent."""
        declared = list(self._declared())
        in_view = {*paths, *self._reader.claimed}
        taken = {path for release in declared for path in release.files}
        untold = [path for path in paths if path not in taken and not self._config.chart_of(path)]
        declared += scripted_releases([] if self._chart else untold, self._reader)
        taken = {path for release in declared for path in release.files}
        paths = [path for path in paths if path not in taken and parent_chart(path, self._workspace) not in in_view]
        charts = [path for path in paths if os.path.basename(path) == "Chart.yaml"]
        stacks = [[*self._stacks.beneath(path), path] for path in paths if os.path.basename(path) != "Chart.yaml"]
        # values-prod.yaml may be the base of values-prod-eu.yaml and still be deployed by itself.
        bases = {path for stack in stacks for path in stack[:-1] if is_base(path)}
        layered = [
            release for stack in stacks if stack[-1] not in bases for release in self.layered(stack, home=LOWEST)
        ]
        with_values = {release.folder for release in layered}
        alone = [self._chart_alone(path) for path in charts if os.path.dirname(path) not in with_values]
        return declared + with_possible_layers(layered, [*declared, *self._strays], self._workspace) + alone

    def _declared(self) -> Iterator[Release]:
        """The configuration's stacks of which the scan reads some part."""
        stacks = declared_stacks(self._config, self._workspace)
        read = set(self._selection.read) if stacks else set()
        for folder, stack in stacks:
            is_chart = self._workspace.is_chart(folder)
            own = [os.path.join(folder, name) for name in ("Chart.yaml", "values.yaml") if is_chart]
            files = {*stack, *filter(self._workspace.is_file, own)}
            # A value that no layer sets belongs in the highest layer that has any.
            paths = [path for path in stack if self._workspace.file(path).skipped != EMPTY] or list(stack)
            if not read.isdisjoint(files):
                releases = [self.of_chart(paths, folder)] if is_chart else list(self.layered(paths, home=HIGHEST))
                self.unbound.update(() if releases else paths)
                yield from (release._replace(files=release.files | files) for release in releases)

    def _chart_alone(self, path: str) -> Release:
        return Release(
            chart="",
            version=Node(),
            layers=(),
            home=nowhere(),
            place=Place(self._workspace.file(path).documents[0]),
            site=Site(path, path),
            files=frozenset([path]),
            folder=os.path.dirname(path),
        )

    def layered(self, paths: list[str], home: int) -> Iterator[Release]:
        """One release from these files, lowest first; nothing if no chart can be told."""
        release = self._release(paths, home)
        values = release.values()
        if bound := self._bind(release, paths, values):
            self._claim(paths)
            yield bound
        else:
            folder = os.path.dirname(os.path.dirname(paths[-1]))
            above = self._subchart_keys(folder)
            if any(values.child(key).is_map for key in above):
                self._strays.append(release._replace(folder=folder))
            charts = (key for key in values.names() if key in above or self._catalogue.chart(key))
            is_wrapped = any(_sets_a_pod(values.child(key)) for key in charts)
            self.unbound.update(path for path in paths if is_wrapped or is_named_values(path))

    def of_chart(self, paths: list[str], folder: str) -> Release:
        """As `helm install FOLDER -f PATH...`."""
        self._claim(paths)
        return self._release(paths, home=HIGHEST)._replace(folder=folder)

    def of_render(self, paths: list[str], chart: RenderedChart) -> Release:
        release = self._release(paths, home=HIGHEST)
        for key in chart.subcharts:
            release = nested(release, key)
        self._claim(paths)
        return release._replace(chart=chart.name, version=Node(chart.version or None), is_vouched_for=True)

    def _claim(self, paths: list[str]) -> None:
        top = Node(None, Place(Document(self._workspace.file(paths[-1]).source, 0, 0, 0, None)))
        for path in paths:
            self._reader.documents(path, top)

    def _release(self, paths: list[str], home: int) -> Release:
        documents = [self._layers(path) for path in paths]
        layers = [layer for each in documents for layer in each]
        editable = [layer.place for layer in (*documents[home], *layers) if layer.is_map and layer.place]
        place = editable[0] if editable else nowhere()
        return Release(
            chart="",
            version=Node(),
            layers=tuple(layers),
            home=place,
            place=place,
            site=Site(paths[-1], paths[-1]),
            files=files_of(layers) | set(paths),
        )

    def _layers(self, path: str) -> list[Node]:
        documents = self._reader.peek(path)
        if documents is None:
            return [unseen(f"the values in {os.path.basename(path)} cannot be seen")]
        return [unknown_if_encrypted(document) for document in documents]

    def _bind(self, release: Release, paths: list[str], values: Node) -> Release | None:
        path = paths[-1]
        if told := self._told(path, values) or next(filter(None, map(self._config.chart_of, reversed(paths))), ""):
            name, _, version = told.partition("@")
            release = release._replace(chart=name, version=Node(version or None), is_vouched_for=True)
            return self._unwrapped(release, values)
        folder = os.path.dirname(paths[0])
        if os.path.basename(folder) in ("values", "ci") and not self._workspace.is_chart(folder):
            folder = os.path.dirname(folder)
        if self._workspace.is_chart(folder) and self._workspace.bounds.contains(folder):
            return release._replace(folder=folder) if self._is_overlay(path, folder, values) else None
        charts = (chart_for(each, values, self._catalogue) for each in reversed(paths))
        if chart := next(filter(None, charts), None):
            return self._unwrapped(release._replace(chart=chart.name), values)
        hint = next(filter(None, name_hints(path)), "")
        return release._replace(chart=hint) if is_named_values(path) and is_controller_chart(hint, values) else None

    def _told(self, path: str, values: Node) -> str:
        """What --chart says, for each file of the PATHs that may be values."""
        if not self._chart or path not in self._selection.given:
            return ""
        chart = self._catalogue.chart(self._chart.partition("@")[0])
        is_values = is_named_values(path) or path in self._selection.alone or (chart and shares_keys(chart, values))
        return self._chart if is_values else ""

    def _is_overlay(self, path: str, folder: str, values: Node) -> bool:
        """Whether a file in a chart's folder holds values for it."""
        if is_named_values(path) or not telling_name(os.path.basename(path)):
            return True
        return any(values.child(key).is_map for key in self._subchart_keys(folder))

    def _subchart_keys(self, folder: str) -> list[str]:
        """Those of the chart in this folder, if there is one."""
        is_chart = self._workspace.is_chart(folder) and self._workspace.bounds.contains(folder)
        chart = (is_chart and self._reader.peek(os.path.join(folder, "Chart.yaml"))) or [Node()]
        return [each.child("alias").text or each.child("name").text for each in chart[0].get("dependencies").elements()]

    def _unwrapped(self, release: Release, values: Node) -> Release:
        """The values of a wrapper chart whose Chart.yaml is elsewhere sit under the chart's name."""
        chart = self._catalogue.chart(release.chart)
        if chart and values.child(release.chart).is_map and by_signature(values, self._catalogue) != chart:
            is_own_key = release.chart in (*chart.at(None).defaults, *chart.keys)
            return release if is_own_key else nested(release, release.chart)
        return release
