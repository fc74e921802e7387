"""Which of a controller's features are on, and so which CRDs of other projects it asks for."""

from collections.abc import Iterator

from ...knowledge.expression import Undecided
from ...knowledge.features import Feature, Switch
from ...namedtuples import NamedTuple
from ..controller.build import Controller
from ..controller.settings import is_on, read
from ..fact import Fact


class Demand(NamedTuple):
    crd: str
    version: str
    is_needed: bool
    """If not, the CRD may be absent."""
    feature: Feature
    doubt: str

    def __str__(self) -> str:
        return f"{self.crd} in {self.version}"


def demands_of(controller: Controller, is_representative: bool = True) -> Iterator[Demand]:
    """A feature that names no component belongs to the controller that represents its product."""
    component, running = controller.component, controller.running
    if not component:
        return
    for feature in (history.at(running.version) for history in component.profile.features):
        oldest, newest = feature.oldest or component.oldest, feature.newest or component.newest
        is_its_own = feature.component == component.name if feature.component else is_representative
        if not is_its_own or (running.version and oldest and running.version < oldest):
            continue
        switch = _switch(controller, feature)
        if not switch.value and not switch.unknown:
            continue
        doubt = running.doubt or switch.unknown
        if running.version and newest and running.version.series > newest.series:
            doubt = f"{component.title} {running.version} is newer than its profile"
        for name, version in {**feature.uses, **feature.needs}.items():
            yield Demand(name, version, name in feature.needs, feature, doubt)


def _switch(controller: Controller, feature: Feature) -> Fact:
    if not feature.switches and not feature.condition:
        return Fact(True)
    settings = (_setting(controller, each) for each in feature.switches)
    written = next((each for each in settings if each.value is not None or each.unknown), Fact(False))
    if written.value or not feature.condition or not controller.bound:
        return written
    try:
        return Fact(True) if controller.bound.values.holds(feature.condition) else written
    except Undecided as reason:
        return Fact(unknown=str(reason))


def _setting(controller: Controller, switch: Switch) -> Fact:
    assert controller.component
    container = controller.container
    if not switch.item:
        binary = controller.component.at(controller.running.version)
        return is_on(read(container, switch.spelling, binary, is_switch=True), None)
    # The flag may be repeated, and each may hold several items.
    name = switch.spelling.names["flag"]
    given = [each.following or each.setting for each in container.flags if each.setting.name == name]
    if any(switch.item == item.strip() for each in given for item in (each.text or "").split(",")):
        return Fact(True)
    return Fact(unknown=next((each.unknown for each in (*given, container.flag(name)) if each.unknown), ""))
