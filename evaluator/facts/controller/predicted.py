"""The controllers of a Helm release, from its values and its chart's profile."""

from __future__ import annotations

from collections.abc import Iterator

from ...charts import conventional
from ...charts import predict as modelling
from ...charts.identify import Bound
from ...charts.predict import Inlets, Modelled, Values
from ...charts.running import Running, running_from_chart
from ...config import Config
from ...knowledge.profile import Component, at_version
from ...knowledge.versions import Version
from ...kube.nearness import Index
from ...kube.release import Release
from ...syntax.document import Place
from ...tree.layers import merge
from ...tree.node import BINARY, WRITTEN, Node
from ..fact import Fact, agreed
from .build import Controller, build
from .settings import Container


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
            running, image_facts = running_from_chart(bound, version, workload, container, component)
            controller = build(container, component, running, _anchor(release, container), self._config)
            facts = {**image_facts, "chart": Fact(release.chart)}
            if override := self._dropping_its_switch(controller, bound, version):
                facts["election.dropped"] = Fact(True, override.place)
            yield _in_values(controller.with_facts(facts), bound.release, Values(release, spec))

    def _container(self, workload: Modelled) -> Container | None:
        nodes = workload.manifest.containers.elements()
        node = next((node for node in nodes if node.child("name").text == workload.container), None)
        return Container(workload.manifest, node, self._index) if node else None

    def _dropping_its_switch(self, controller: Controller, bound: Bound, version: Version) -> Node | None:
        """The user's list, if it took the place of a default one that turned election on."""
        enabled, arguments = controller.subject.facts["election.enabled"], controller.container.node.child("args")
        override = arguments.extra if isinstance(arguments, Inlets) else None
        is_off_by_omission = enabled.value is False and enabled.origin == BINARY
        if not is_off_by_omission or not override or not override.is_list or override.origin != WRITTEN:
            return None
        plain = bound._replace(release=bound.release._replace(layers=(), steps=()))
        for default in self._at(plain, version, always=True):
            slot = default.facts["election.enabled"].slot if default.component == controller.component else None
            if slot and any(str(item).partition("=")[0] == slot.name for item in slot.repeat):
                return override
        return None

    def conventional(self, release: Release, is_certain: bool) -> Iterator[Controller]:
        """`is_certain`: a profile or the user says that it is a controller's chart."""
        told = self._config.about([release.chart, release.name]).get("controller")
        if told is None:
            told = is_certain or conventional.is_controller_chart(release.chart, merge(release.layers))
        if not told:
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
