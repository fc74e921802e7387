"""The controllers of a Helm release, from its values and its chart's profile."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..config import Config
from ..pack.conventions import conventions
from ..pack.profiles import Catalogue, Chart, Component, Spec, at_version, turning_points
from ..pack.versions import Version, parse_range, parse_version
from ..read.document import Place
from ..sources import chart as modelling
from ..sources import conventional
from ..sources.chart import Inlets, Modelled, Values
from ..sources.nearness import Index
from ..sources.release import Release
from ..tree.layers import merge
from ..tree.node import BINARY, CHART, WRITTEN
from .container import Container
from .controller import Controller, Running, build, running_in
from .facts import Fact, agreed


class Bound(NamedTuple):
    """A release with the chart versions that it may mean."""

    release: Release
    chart: Chart
    versions: list[Version]
    """One, or those of a range at which the facts differ. The newest is last."""
    doubt: str = ""
    is_assumed: bool = False

    @property
    def spec(self) -> Spec:
        return at_version(self.chart.spec, self.versions[-1])

    @property
    def values(self) -> Values:
        return Values(self.release, self.spec)

    @property
    def app_version(self) -> Version | None:
        """What the chart installs by default; None unless that is certain."""
        return None if self.doubt else self.chart.installs(self.versions[-1])


def bind(release: Release, catalogue: Catalogue) -> Bound | None:
    """None if no profile covers this chart at this version."""
    chart = catalogue.chart(release.chart)
    if not chart or any(name in release.repository.lower() for name in conventions()["repackagers"]):
        return None
    text = release.version.text.rpartition("/")[2].partition("@")[0]
    if exact := parse_version(text) or parse_version(text.removeprefix(f"{release.chart}-")):
        return Bound(release, chart, [exact]) if exact >= chart.oldest else None
    wanted = parse_range("*" if release.version.unknown else text)
    if not wanted:
        version = _fitting_the_tag(release, chart)
        return Bound(release, chart, [version], "the chart's version is assumed", is_assumed=True)
    points = {chart.oldest, chart.newest, *wanted.edges(), *turning_points(chart.spec), *(v for v, _ in chart.steps)}
    if not chart.steps:
        points.update(point for component in chart.profile.components for point in turning_points(component.spec))
    admitted = sorted(point for point in points if wanted.admits(point) and point >= chart.oldest)
    distinct = {_facts_key(chart, version): version for version in admitted}
    doubt = f"the chart's version is not known: {release.version.unknown or f'{text} is a range'}"
    return Bound(release, chart, sorted(distinct.values()), doubt) if admitted else None


def _facts_key(chart: Chart, version: Version) -> tuple[int, ...]:
    app = chart.installs(version)
    passed = [sum(bool(app and point <= app) for point in turning_points(c.spec)) for c in chart.profile.components]
    return (sum(point <= version for point in turning_points(chart.spec)), *passed)


def _fitting_the_tag(release: Release, chart: Chart) -> Version:
    values = Values(release, chart.spec)
    for key, workload in chart.spec.get("workloads", {}).items():
        component = Component(chart.profile, workload.get("component", key))
        tag = values.read(workload.get("tag"))
        if tag.origin == WRITTEN and (app := parse_version(tag.text)) and "versionFrom" not in component.spec:
            return chart.fitting(app)
    return chart.newest


class Renderer:
    def __init__(self, index: Index, config: Config) -> None:
        self._index = index
        self._config = config

    def controllers(self, bound: Bound, always: bool = False) -> list[Controller]:
        *older, newest = [list(self._at(bound, version, always)) for version in bound.versions]
        controllers = []
        for controller in newest:
            twins = [twin.facts for variant in older for twin in variant if twin.component == controller.component]
            controllers.append(controller.with_facts(agreed([*twins, controller.facts], bound.doubt)))
        return controllers

    def _at(self, bound: Bound, version: Version, always: bool) -> Iterator[Controller]:
        profile, release = bound.chart.profile, bound.release
        spec = at_version(bound.chart.spec, version)
        images = {component.name: component.spec["images"][0].replace("*", "") for component in profile.components}
        for workload in modelling.workloads(release, spec, images, always):
            component = Component(profile, workload.component)
            if not (container := self._container(workload)):
                continue
            running, image_facts = _running(bound, version, workload, container, component)
            controller = build(container, component, running, _anchor(release, container), self._config)
            facts = {**image_facts, "chart": Fact(release.chart)}
            if self._dropped_its_switch(controller, bound, version):
                extra = container.node.child("args").extra  # type: ignore[attr-defined]
                facts["election.dropped"] = Fact(True, extra.place)
            yield _in_values(controller.with_facts(facts), bound.release, Values(release, spec))

    def _container(self, workload: Modelled) -> Container | None:
        nodes = workload.manifest.node.get("spec", "template", "spec", "containers").elements()
        node = next((node for node in nodes if node.child("name").text == workload.container), None)
        return Container(workload.manifest, node, self._index) if node else None

    def _dropped_its_switch(self, controller: Controller, bound: Bound, version: Version) -> bool:
        """Whether the user's list took the place of a default one that turned election on."""
        enabled, arguments = controller.subject.facts["election.enabled"], controller.container.node.child("args")
        if enabled.value is not False or enabled.origin != BINARY or not enabled.slot:
            return False
        if not isinstance(arguments, Inlets) or not arguments.extra or not arguments.extra.is_list:
            return False
        plain = bound._replace(release=bound.release._replace(layers=(), steps=()))
        for default in self._at(plain, version, True) if arguments.extra.origin == WRITTEN else ():
            if default.component == controller.component and (slot := default.facts["election.enabled"].slot):
                return any(str(item).partition("=")[0] == slot.name for item in slot.repeat)
        return False

    def conventional(self, release: Release, is_certain: bool) -> Iterator[Controller]:
        """`is_certain`: a profile or the user says that it is a controller's chart."""
        told = self._config.about([release.chart, release.name]).get("controller")
        if told is False or not (
            told or is_certain or conventional.is_controller_chart(release.chart, merge(release.layers))
        ):
            return
        for workload in conventional.workloads(release):
            if container := self._container(workload):
                running = Running(None, release.version.place, "the chart has no profile")
                controller = build(container, None, running, release.place, self._config)
                yield _in_values(controller.with_facts({"chart": Fact(release.chart)}), release, Values(release, {}))


def _in_values(controller: Controller, release: Release, values: Values) -> Controller:
    subject = controller.subject
    subject = subject._replace(
        trees={**subject.trees, "values": values.tree},
        names=(*subject.names, release.chart, release.name),
        identity=" ".join(filter(None, (subject.identity, release.name))),
    )
    return controller._replace(subject=subject)


def _anchor(release: Release, container: Container) -> Place:
    """The block of the values that is about this container, if the user wrote one."""
    resources = container.node.child("resources").place
    home = release.home
    if resources and home.path and resources.document is home.document and len(resources.route) > len(home.route) + 1:
        return Place(resources.document, resources.route[:-1])
    return release.place


def _running(
    bound: Bound, version: Version, workload: Modelled, container: Container, component: Component
) -> tuple[Running, dict[str, Fact]]:
    app, tag, digest = bound.chart.installs(version), workload.tag, workload.digest
    place = bound.release.version.place if bound.release.version.present else None
    doubt = bound.doubt or ("" if app else "the chart is newer than its profile")
    default = Running(app, place, doubt)
    if "versionFrom" in component.spec:
        return default, {}
    if container.node.child("image").text != workload.image.text:
        return running_in(container, component), {"image.overridden": Fact(True)}
    if tag.unknown and (tag.present or not app):
        return Running(None, tag.place, f"the image tag is not known: {tag.unknown}", could_be_any=True), {}
    if not tag.truthy and digest.truthy and digest.origin == WRITTEN:
        return Running(None, digest.place, "a digest names no release"), {}
    if "newest" in component.spec and not (tag.truthy and tag.origin == WRITTEN):
        # Its version line is not the chart's.
        own = parse_version(tag.text)
        return Running(own, place, doubt if own else "the profile does not say which version the chart installs"), {}
    if not tag.truthy or tag.origin == CHART:
        return default, {}
    written = parse_version(tag.text)
    facts = {"image.overridden": Fact(True), "image.tag": Fact(tag.text, tag.place, WRITTEN)}
    if digest.truthy and digest.origin == CHART:
        is_stale = written != app
        facts["image.stale_digest"] = Fact(is_stale, digest.place, unknown=doubt or digest.unknown)
        facts["image.digest"] = Fact(digest.text, digest.place, CHART)
        if is_stale and not doubt:
            return default, facts | {"image.overridden": Fact(False)}
    return Running(written, tag.place, "" if written else f"the image tag {tag.text} names no release"), facts
