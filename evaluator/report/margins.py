"""The inventory's figures: each controller's margins against their floors, and the state of its CRDs."""

from collections import defaultdict
from collections.abc import Mapping

from ..facts.controller.build import Controller
from ..facts.fact import NOT_APPLICABLE, Fact, Subject
from ..facts.vocabulary import terms
from ..kube.site import Site
from ..kube.units import CPU, MEMORY
from ..namedtuples import NamedTuple
from ..rules.parameters import parameter
from ..scan import Result


class _Column(NamedTuple):
    fact: str
    rule_id: str = ""
    parameter: str = ""
    """The one of that rule which is the column's floor."""


COLUMNS = {
    "CPU": _Column("requests.cpu", "resources/requests-too-small", "cpu"),
    "MEMORY": _Column("requests.memory", "resources/requests-too-small", "memory"),
    "OUTAGE": _Column("election.outage"),
    "HANG": _Column("liveness.hang", "probes/hang-tolerance-short", "minimum"),
    "START": _Column("startup.allowance", "probes/startup-allowance-short", "without_probe"),
}
# What a renew deadline of 20 s, the least that the rules accept, always survives at a retry period of 5 s.
_OUTAGE_FLOOR = 15


class CrdStates:
    def __init__(self, result: Result) -> None:
        self._installations: dict[tuple[object, Site], list[Subject]] = defaultdict(list)
        controllers = {id(each.container.node): each for each in result.controllers}
        for subject in result.subjects:
            if subject.kind == "installation" and (leader := controllers.get(id(subject.trees.get("container")))):
                self._installations[_product_at(leader)].append(subject)

    def of(self, controller: Controller) -> str:
        installations = self._installations.get(_product_at(controller))
        if not installations:
            return "-" if controller.component and not controller.component.profile.crds else "?"
        return _state(installations[0].facts)


def _product_at(controller: Controller) -> tuple[object, Site]:
    """The same for the controllers that are installed together."""
    product = controller.component.profile if controller.component else controller.subject.heading
    together = controller.release.place if controller.release else controller.running.version
    return (product, together), controller.container.manifest.site


def _state(facts: Mapping[str, Fact]) -> str:
    faults = {
        "missing": "missing",
        "unserved": "unserved",
        "foreign": "unserved",
        "older": "older",
        "mixed_oldest": "mixed",
        "newer": "newer",
    }
    if state := next((word for name, word in faults.items() if facts.get(f"crds.{name}", NOT_APPLICABLE).value), ""):
        return state
    installs, upgrades = facts.get("crds.installs", NOT_APPLICABLE), facts.get("crds.upgrades", NOT_APPLICABLE)
    is_seen = any(facts.get(f"crds.{name}", NOT_APPLICABLE).value for name in ("exported", "elsewhere"))
    if is_seen or (upgrades.value and facts.get("crds.own", NOT_APPLICABLE).value):
        return "?" if facts.get("crds.older", NOT_APPLICABLE).unknown else "ok"
    return "off" if installs.value is False and not installs.unknown else "?"


def _floor(controller: Controller, column: str, result: Result) -> float | None:
    name, rule_id, key = COLUMNS[column]
    facts = controller.subject.facts
    if not rule_id:
        return _OUTAGE_FLOOR
    if name.startswith("requests.") and facts[f"floor.{key}"].value:
        return float(facts[f"floor.{key}"].value)
    key = "with_probe" if column == "START" and facts["startup.present"].value else key
    # A user's rule of the same id may have other parameters.
    rule = next((rule for rule in result.rules if rule.id == rule_id and key in rule.params), None)
    floor = parameter(rule, key, rule.params[key]).value if rule else None
    return floor if type(floor) in (int, float) else None


def _with_unit(controller: Controller, name: str) -> Fact:
    return controller.subject.fact(name)._replace(unit=terms("controller")[name].unit)


def _or_unknown(fact: Fact, reason: str = "") -> Fact:
    return fact._replace(unknown=fact.unknown or reason or ("not known" if fact.value is None else ""))


def margin(controller: Controller, column: str) -> Fact:
    facts = controller.subject.facts
    if column == "OUTAGE":
        enabled = facts["election.enabled"]
        if enabled.value is False or not facts["election.fatal"].value:
            return enabled._replace(value=None)
        return _or_unknown(_with_unit(controller, "election.outage"), enabled.unknown)
    fact = _with_unit(controller, COLUMNS[column].fact)
    return fact._replace(value=fact.value or 0) if fact.unit in (CPU, MEMORY) else fact


def ratios_of(controller: Controller, result: Result) -> dict[str, float]:
    ratios = {}
    for column in COLUMNS:
        fact, floor = margin(controller, column), _floor(controller, column, result)
        if floor and fact.value is not None and not fact.unknown:
            ratios[column] = fact.value / floor
    return ratios


def failover(controller: Controller) -> Fact:
    facts = controller.subject.facts
    if facts["election.enabled"].value is False:
        return NOT_APPLICABLE
    return _or_unknown(_with_unit(controller, "election.failover"))
