"""The inventory's figures: each controller's margins against their floors, and the state of its CRDs."""

from ..facts.controller.build import Controller
from ..facts.fact import ABSENT, Fact
from ..kube.units import CPU, MEMORY
from ..rules.evaluation import param_fact
from ..scan import Result

# A column's fact, and the rule and parameter that set its floor.
COLUMNS = {
    "CPU": ("requests.cpu", "resources/requests-too-small", "cpu"),
    "MEMORY": ("requests.memory", "resources/requests-too-small", "memory"),
    "OUTAGE": ("election.outage", "", ""),
    "HANG": ("liveness.hang", "probes/hang-tolerance-short", "minimum"),
    "START": ("startup.allowance", "probes/startup-allowance-short", "without_probe"),
}
# What a renew deadline of 20 s, the least that the rules accept, always survives at a retry period of 5 s.
_OUTAGE_FLOOR = 15


def crd_state(controller: Controller, result: Result) -> str:
    product = controller.subject.facts["product"].value
    installations = [
        subject
        for subject in result.subjects
        if subject.kind == "installation" and controller.subject.files <= subject.files
        if (
            subject.facts.get("product", ABSENT).value == product
            if product
            else subject.heading == controller.subject.heading
        )
    ]
    if not installations:
        return "-" if controller.component and not controller.component.profile.crds else "?"
    facts = installations[0].facts
    faults = {
        "missing": "missing",
        "unserved": "unserved",
        "foreign": "unserved",
        "older": "older",
        "mixed_oldest": "mixed",
        "newer": "newer",
    }
    if state := next((word for name, word in faults.items() if facts.get(f"crds.{name}", ABSENT).value), ""):
        return state
    installs, upgrades = facts.get("crds.installs", ABSENT), facts.get("crds.upgrades", ABSENT)
    is_seen = any(facts.get(f"crds.{name}", ABSENT).value for name in ("exported", "elsewhere"))
    if is_seen or (upgrades.value and facts.get("crds.own", ABSENT).value):
        return "?" if facts.get("crds.older", ABSENT).unknown else "ok"
    return "off" if installs.value is False and not installs.unknown else "?"


def _floor(controller: Controller, column: str, result: Result) -> float | None:
    name, rule_id, parameter = COLUMNS[column]
    facts = controller.subject.facts
    if not rule_id:
        return _OUTAGE_FLOOR
    if name.startswith("requests.") and facts[f"floor.{parameter}"].value:
        return float(facts[f"floor.{parameter}"].value)
    parameter = "with_probe" if column == "START" and facts["startup.present"].value else parameter
    return next((param_fact(rule.params[parameter]).value for rule in result.rules if rule.id == rule_id), None)


def margin(controller: Controller, column: str) -> Fact:
    facts = controller.subject.facts
    if column == "OUTAGE":
        enabled = facts["election.enabled"]
        if enabled.value is False or not facts["election.fatal"].value:
            return enabled._replace(value=None)
        fact = facts["election.outage"]
        return fact._replace(unknown=fact.unknown or enabled.unknown or "not known" * (fact.value is None))
    fact = facts[COLUMNS[column][0]]
    return fact._replace(value=fact.value or 0) if fact.unit in (CPU, MEMORY) else fact


def ratios_of(controller: Controller, result: Result) -> dict[str, float]:
    pairs = {column: (margin(controller, column), _floor(controller, column, result)) for column in COLUMNS}
    return {
        c: fact.value / floor
        for c, (fact, floor) in pairs.items()
        if floor and fact.value is not None and not fact.unknown
    }


def failover(controller: Controller) -> Fact:
    facts = controller.subject.facts
    if facts["election.enabled"].value is False:
        return ABSENT
    fact = facts["election.failover"]
    return fact._replace(unknown=fact.unknown or "not known" * (fact.value is None))
