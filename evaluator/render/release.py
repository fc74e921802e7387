"""Renders one release, and finds by further renders which value is behind what."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import dropwhile

from ..files.paths import is_within
from ..helm.run import HelmFailure, HelmUnavailable
from ..kube.manifest import Manifest
from ..kube.release import ChartText, Release, nested
from ..sources.kustomize import transforms
from ..sources.reader import Reader
from ..syntax.document import Document, nowhere
from ..tree.node import Node
from .chart import Chart, Keys
from .doubts import Doubts, blurred_where_different
from .failures import missing_dependencies, template_at_fault
from .graft import Graft
from .marks import Marks
from .objects import Part, counterparts, crd_templates, objects_of
from .runs import Runner, Runs
from .uses import read_by
from .values import Values, under

_SCHEMA = re.compile(r"(^|/)values\.schema\.json$")
_MOST_LEFT_OUT = 8
_VALID_NAME = re.compile(r"[a-z0-9]([-a-z0-9.]{0,51}[a-z0-9])?")
_API = re.compile(r'APIVersions\.Has +"([\w./-]+)"')


class Rendering:
    def __init__(self, release: Release, chart: Chart, profiled: set[Keys], reader: Reader, runs: Runs) -> None:
        """`profiled` are the charts among its own that are copies of a published product's."""
        self._chart, self._reader = chart, reader
        self._vendored = _vendored(release, chart, profiled)
        layers = _given_layers(release, chart)
        charts = [(keys, each) for keys, each in reversed(list(chart.walk())) if keys or not release.replaces_values]
        vendored = [under(keys, each.defaults) for keys, each in charts if keys in self._vendored]
        own = [under(keys, node) for keys, each in charts if keys not in self._vendored for node in self._own(each)]
        release = release._replace(layers=tuple(layers), files=release.files | chart.paths())
        self.release = self._with_home(release, self._own(chart) if () not in self._vendored else [])
        self.values = Values(self.release, vendored, own)
        self._read = read_by(chart, self.values)
        self.doubts = Doubts(self.values, self._read)
        self.missing = list(missing_dependencies(chart, self.values))
        unknown = self.doubts.reason and f"a value is not known ({self.doubts.reason})"
        self.lack = "a dependency is missing" if self.missing else unknown
        """Why a failure may be no fault of the chart or its values."""
        self.left_out: list[str] = []
        """Helm's complaint about each template that the render goes without."""
        files = chart.for_helm() | ({"values.yaml": b""} if release.replaces_values else {})
        flags = [f"--namespace={release.namespace}"] if _VALID_NAME.fullmatch(release.namespace) else []
        given = [layer.plain() for layer in layers if layer.is_map]
        self._runner = Runner(files, _name(release, chart), flags, given, self.values.data, runs)

    def _own(self, chart: Chart) -> list[Node]:
        if "values.yaml" not in chart.files:
            return []
        return [each for each in self._reader.layers(chart.path_of("values.yaml"), Node()) if each.is_map]

    def _with_home(self, release: Release, own: list[Node]) -> Release:
        editable = [each.place for each in release.layers if each.is_map and each.place]
        if own and own[0].place and not editable:
            return release._replace(home=own[0].place)
        if not own and release.home.path in self._chart.paths():
            return release._replace(home=editable[-1] if editable else nowhere())
        return release

    def objects(self, is_of_interest: Callable[[list[Manifest]], bool]) -> list[Manifest]:
        """After the release's post-renderers. Raises HelmFailure."""
        runner, documents = self._first_render()
        objects = objects_of(documents, self._chart, self._parts(), self._reader.workspace)
        quick = runner.without(_SCHEMA, crd_templates(objects, self._chart))
        if documents and is_of_interest(self._installed(objects)):
            self._trace(objects, quick, documents[0].source.text)
            self._blur(objects, quick)
        return self._installed(objects)

    def _installed(self, objects: list[Manifest]) -> list[Manifest]:
        """Patches see an object as Helm wrote it. One without a namespace gets the release's only afterwards."""
        patched = transforms.apply(self.release.steps, objects)
        namespaces = (self.release.namespace,)
        return [each._replace(namespaces=namespaces) if each.namespaces == ("",) else each for each in patched]

    def may_excuse(self, failure: HelmFailure) -> bool:
        """No value and no dependency mends a template's syntax."""
        return bool(self.lack) and not isinstance(failure, HelmUnavailable) and "parse error at" not in str(failure)

    def _first_render(self) -> tuple[Runner, list[Document]]:
        """A template that needs a missing dependency, or a value out of view, is left out so that the others count."""
        runner = self._runner.without(_SCHEMA) if self.lack else self._runner
        while True:
            try:
                return self._accepted(runner)
            except HelmFailure as failure:
                template = template_at_fault(self._chart, str(failure))
                if not self.may_excuse(failure) or not template or len(self.left_out) >= _MOST_LEFT_OUT:
                    raise
                self.left_out.append(str(failure))
                runner = runner.without(_SCHEMA, frozenset([template]))

    def _accepted(self, runner: Runner) -> tuple[Runner, list[Document]]:
        """With the first reading of the unknown values that the chart accepts."""
        as_text, as_number = self.doubts.readings()[:2]
        attempts = [runner.varied(changes=as_text)]
        if as_number:
            attempts.append(runner.varied(changes=as_number))
        # Some charts refuse a cluster that lacks an API, and the one that they are deployed to has it.
        texts = (text for _, each in self._chart.walk() for text in each.templates().values())
        if apis := sorted({api for text in texts for api in _API.findall(text) if "openshift" not in api}):
            attempts.append(attempts[0].varied(flags=[f"--api-versions={api}" for api in apis]))
        failures = []
        for attempt in attempts:
            try:
                return attempt, attempt.varied(flags=["--include-crds"]).render()
            except HelmUnavailable:
                raise
            except HelmFailure as failure:
                failures.append(failure)
        raise failures[-1] if apis else failures[0]

    def _parts(self) -> dict[Keys, Part]:
        root = self.release._replace(layers=self.values.written)
        releases: dict[Keys, Release] = {}
        for keys, chart in self._chart.walk():
            release = nested(releases[keys[:-1]], keys[-1]) if keys else root
            if keys:
                parent = dict(self._chart.walk())[keys[:-1]]
                entry = next(each.entry for each in parent.dependencies if each.key == keys[-1])
                release = release._replace(place=entry.child("name").place or release.place)
            text = ChartText("\n" + "\n".join(chart.templates().values()), _text(chart, "values.yaml"))
            releases[keys] = release._replace(chart=chart.name, version=chart.metadata.child("version"), on_disk=text)
        return {keys: Part(release, keys in self._vendored) for keys, release in releases.items()}

    def _trace(self, objects: list[Manifest], runner: Runner, output: str) -> None:
        """Moves the fields that come from values to the places of those values."""
        marks = Marks(self.values, self._read, output)
        for changes in marks.rounds():
            _compare(objects, runner.trials(changes), Graft(self.values, marks.by_number).onto)
        for switch in marks.switches():
            _compare(objects, runner.trials([switch]), Graft(self.values, {}, switch.route).onto)

    def _blur(self, objects: list[Manifest], runner: Runner) -> None:
        """Makes unknown whatever changes with the values that are not known."""
        for reading in self.doubts.readings() if self.doubts.reason else ():
            _compare(objects, runner.trials(reading), partial(blurred_where_different, reason=self.doubts.reason))


def _compare(objects: list[Manifest], trials: Iterable[list[Document]], change: Callable[..., Node]) -> None:
    """Changes each object in the list by its counterpart in each trial, which `change` gets as `other`."""
    for trial in trials:
        for position, data in counterparts(objects, trial):
            objects[position] = objects[position].changed(partial(change, other=data))


def _given_layers(release: Release, chart: Chart) -> list[Node]:
    """Those to pass to Helm. It puts the chart's values.yaml beneath them, unless the layers replace that."""
    layers = [each for each in release.layers if each.is_map or each.unknown]
    if release.replaces_values:
        return layers
    own_file = chart.path_of("values.yaml")
    return list(dropwhile(lambda layer: layer.place and layer.place.path == own_file, layers))


def _vendored(release: Release, chart: Chart, profiled: set[Keys]) -> set[Keys]:
    """The charts that are a third party's. One that nothing outside it deploys is being developed here."""
    found: set[Keys] = set()
    for keys, each in chart.walk():
        is_used = bool(keys) or not is_within(release.place.path, chart.path)
        is_copy = is_used and (keys in profiled or each.looks_published)
        if each.is_vendored or release.download or is_copy or (keys and keys[:-1] in found):
            found.add(keys)
    return found


def _name(release: Release, chart: Chart) -> str:
    """kustomize's name for a release that has none is the one that its patches use."""
    names = (release.name, "" if release.deployer == "kustomize" else chart.name, "release-name")
    return next(filter(_VALID_NAME.fullmatch, names))


def _text(chart: Chart, name: str) -> str:
    return chart.files.get(name, b"").decode("utf-8-sig", "replace")
