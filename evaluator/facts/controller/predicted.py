"""The controllers of a Helm release, from the workloads that its chart would render."""

from ...charts.expansion import Expansion, Workload
from ...charts.identify import Bound
from ...charts.inlets import Inlets
from ...charts.predict import workloads
from ...charts.running import Override
from ...config import Config
from ...knowledge.binary import Binary
from ...knowledge.versions import Version
from ...kube.release import Release
from ...tree.node import BINARY, WRITTEN, Node
from ..fact import Fact, Facts, agreed
from .build import Controller, build, in_values
from .container import Container
from .health import health_facts
from .surroundings import Surroundings


class Predictor:
    def __init__(self, surroundings: Surroundings, config: Config) -> None:
        self._surroundings = surroundings
        self._config = config

    def controllers(self, expansion: Expansion) -> list[Controller]:
        """Where a release may mean several versions, what they disagree on is unknown."""
        bound = expansion.bound
        variants = [[self._with_health(workload, expansion) for workload in each] for each in expansion.variants]
        if not bound:
            return variants[-1]
        *older, newest = [
            [self._with_dropped_switch(controller, bound, version) for controller in variant]
            for version, variant in zip(bound.versions, variants, strict=True)
        ]
        controllers = []
        for controller in newest:
            twins = [twin.facts for variant in older for twin in variant if twin.component == controller.component]
            facts = agreed([*twins, controller.facts], bound.doubt)
            controllers.append(controller.with_facts(facts)._replace(bound=bound))
        return controllers

    def _with_health(self, workload: Workload, expansion: Expansion) -> Controller:
        controller = self._controller(workload, expansion.release)
        # A profile's default port holds only under the product's own charts.
        binary = workload.component.at(workload.running.version) if workload.component and expansion.bound else Binary()
        return controller.with_facts(health_facts(controller.container, binary, workload.values))

    def _controller(self, workload: Workload, release: Release) -> Controller:
        container = Container(workload.manifest, workload.container, self._surroundings, workload.in_chart)
        controller = build(container, workload.component, workload.running, workload.place, self._config, release)
        subject = controller.subject._replace(trees={**controller.subject.trees, "values": workload.values})
        if workload.label:
            subject = in_values(subject, workload.label, release)._replace(names=(*subject.names, workload.label))
        return controller._replace(subject=subject).with_facts(
            {"chart": Fact(release.chart)} | _image(workload.override)
        )

    def _with_dropped_switch(self, controller: Controller, bound: Bound, version: Version) -> Controller:
        if override := self._list_in_place_of_switch(controller, bound, version):
            return controller.with_facts({"election.dropped": Fact(True, override.place)})
        return controller

    def _list_in_place_of_switch(self, controller: Controller, bound: Bound, version: Version) -> Node | None:
        """The user's list, if it took the place of a default one that turned election on."""
        enabled, arguments = controller.subject.fact("election.enabled"), controller.container.node.child("args")
        override = arguments.extra if isinstance(arguments, Inlets) else None
        is_off_by_omission = enabled.value is False and enabled.origin == BINARY
        if not is_off_by_omission or not override or not override.is_list or override.origin != WRITTEN:
            return None
        plain = bound.release._replace(layers=(), possible_layers=(), steps=())
        for workload in workloads(bound._replace(release=plain), version, always=True):
            if workload.component == controller.component:
                slot = self._controller(workload, plain).subject.fact("election.enabled").slot
                if slot and any(str(item).partition("=")[0] == slot.name for item in slot.repeat):
                    return override
        return None


def _image(override: Override) -> Facts:
    facts = {}
    if override.is_other_image or override.tag:
        facts["image.overridden"] = Fact(override.is_other_image)
    if override.tag:
        facts["image.tag"] = Fact(override.tag.text, override.tag.place, WRITTEN)
    if stale := override.is_stale:
        facts["image.stale_digest"] = Fact(stale.raw, stale.place, unknown=stale.unknown)
    return facts
