"""Values files that no deployer refers to, each as a release of plain Helm."""

import os
import re
from collections.abc import Iterator

from ..charts.conventional import is_controller_chart
from ..config import Config
from ..knowledge.profile import Catalogue
from ..kube.manifest import Scope, is_object
from ..kube.release import Release, files_of
from ..syntax.document import Place, nowhere
from ..syntax.file import File
from ..tree.layers import merge
from ..tree.node import Node, root
from .binding import by_signature, chart_for, is_named_values, name_hints, subject_words
from .localchart import is_chart, nested, parent_chart
from .reader import Reader


def could_be_values(file: File) -> bool:
    return bool(file.documents) and all(
        isinstance(document.data, dict) and not is_object(document.data) for document in file.documents
    )


def _is_plain(path: str) -> bool:
    return os.path.splitext(path)[0].endswith("values")


class ValuesFiles:
    def __init__(self, reader: Reader, catalogue: Catalogue, config: Config, chart: str) -> None:
        self._reader = reader
        self._catalogue = catalogue
        self._config = config
        self._chart = chart
        """What --chart says."""
        self.unbound: list[str] = []

    def releases(self, paths: list[str]) -> Iterator[Release]:
        """A base is judged as its overlays leave it."""
        # A subchart is judged through its parent.
        in_view = {*paths, *self._reader.visited}
        paths = [path for path in paths if parent_chart(path) not in in_view]
        stacks = {path: [*self._bases(path), path] for path in paths if os.path.basename(path) != "Chart.yaml"}
        # values-prod.yaml may be the base of values-prod-eu.yaml and still be deployed by itself.
        bases = {stack[0] for stack in stacks.values() if len(stack) > 1 and _is_plain(stack[0])}
        for path, stack in stacks.items():
            if path not in bases:
                yield from self.layered(stack, home=0)
        with_values = set(map(os.path.dirname, stacks))
        for path in paths:
            if path not in stacks and os.path.dirname(path) not in with_values:
                yield from self._chart_alone(path)

    def _chart_alone(self, path: str) -> Iterator[Release]:
        folder = os.path.dirname(path)
        place = Place(self._reader.workspace.file(path).documents[0])
        yield Release("", Node(), (), nowhere(), place, Scope(path, path), frozenset([path]), folder=folder)

    def _bases(self, path: str) -> list[str]:
        """values.yaml for values-prod.yaml or prod-values.yaml, and shop-values.yaml for shop-values-prod.yaml."""
        folder, name = os.path.split(path)
        stem, extension = os.path.splitext(name)
        if "values" not in stem or stem == "values":
            return []
        stems = [stem[: cut.start()] for cut in re.finditer(r"[-_.]", stem) if "values" in stem[: cut.start()]]
        if not subject_words(name) or is_chart(folder):
            stems.insert(0, "values")
        if not is_chart(folder) and self._catalogue.chart(name_hints(path)[0]):
            stems = [each for each in stems if each != "values"]
        paths = (os.path.join(folder, each + ending) for each in stems for ending in (extension, ".yaml", ".yml"))
        return [base for base in dict.fromkeys(paths) if os.path.isfile(base) and self._reader.workspace.contains(base)]

    def layered(self, paths: list[str], home: int) -> Iterator[Release]:
        """One release from these files, lowest first; nothing if no chart can be told."""
        documents = [self._layers(path, paths[-1]) for path in paths]
        layers = [layer for each in documents for layer in each]
        editable = [layer.place for layer in (*documents[home], *layers) if layer.is_map and layer.place]
        place = editable[0] if editable else nowhere()
        scope = Scope(paths[-1], paths[-1])
        release = Release("", Node(), tuple(layers), place, place, scope, files_of(layers) | set(paths))
        if bound := self._bind(release, paths):
            yield bound
        else:
            self._reader.visited -= set(paths)
            self.unbound += [path for path in paths if is_named_values(path)]

    def _layers(self, path: str, referrer: str) -> list[Node]:
        documents = self._reader.workspace.file(referrer).documents
        return self._reader.layers(path, root(documents[0]) if documents else Node())

    def _bind(self, release: Release, paths: list[str]) -> Release | None:
        values, path = merge(release.layers), paths[-1]
        is_values = is_named_values(path) or self._reader.workspace.named.get(path, False)
        named = self._chart if is_values and path in self._reader.workspace.named else ""
        if told := named or next(filter(None, map(self._config.chart_of, reversed(paths))), ""):
            name, _, version = told.partition("@")
            return self._unwrapped(release._replace(chart=name, version=Node(version or None)), values)
        folder = os.path.dirname(paths[0])
        if os.path.basename(folder) in ("values", "ci") and not is_chart(folder):
            folder = os.path.dirname(folder)
        if is_chart(folder) and self._reader.workspace.contains(folder):
            is_overlay = is_named_values(path) or not subject_words(os.path.basename(path))
            return release._replace(folder=folder) if is_overlay else None
        charts = (chart_for(each, values, self._catalogue) for each in reversed(paths))
        if chart := next(filter(None, charts), None):
            return self._unwrapped(release._replace(chart=chart.name), values)
        hint = next(filter(None, name_hints(path)), "")
        return release._replace(chart=hint) if is_named_values(path) and is_controller_chart(hint, values) else None

    def _unwrapped(self, release: Release, values: Node) -> Release:
        """The values of a wrapper chart whose Chart.yaml is elsewhere sit under the chart's name."""
        chart = self._catalogue.chart(release.chart)
        if chart and values.child(release.chart).is_map and by_signature(values, self._catalogue) != chart:
            is_own_key = release.chart in chart.spec.get("defaults", {})
            return release if is_own_key else nested(release, release.chart)
        return release
