"""Leader election: whether it is on, its three timings, and what they let a controller survive."""

import math

from ...knowledge.conventions import matches
from ...knowledge.profile import Spec
from ...kube.units import SECONDS, parse_duration, parse_timing, spell_timing
from ...tree.node import BINARY, WRITTEN
from ..fact import ABSENT, Fact, Facts, derived
from . import rbac
from .settings import Container, Setting

TIMINGS = ("lease", "renew", "retry")
_TRUE = {"true", "t", "1", "yes", "on"}
_FALSE = {"false", "f", "0", "no", "off"}
_EXPECTED = {
    "duration": "a duration with a unit, such as 60s",
    "seconds": "whole seconds without a unit, such as 60",
    "milliseconds": "whole milliseconds without a unit, such as 60000",
}


def election_facts(container: Container, component: Spec, is_exact: bool) -> tuple[Facts, list[Facts]]:
    """The controller's facts, and those of each timing that is set. `is_exact`: the profile covers this version."""
    election = component.get("election", "none" if component else "unknown")
    if election == "none":
        return {"election.enabled": Fact(False), "election.supported": Fact(False)}, []
    if election == "unknown":
        facts, timings = _by_convention(container)
    else:
        facts, timings = _by_profile(container, component, election)
        timings += _strangers(container, election) if is_exact else []
    lease, renew, retry = (facts[f"election.{name}"] for name in TIMINGS)
    needs_lease = isinstance(election, dict) and election.get("lock") == "lease"
    return facts | {
        "election.supported": Fact(True),
        "election.outage": derived(_outage, SECONDS, lease, renew, retry),
        # A standby polls every 1 to 2.2 retry periods, and may need two polls.
        "election.failover": derived(lambda duration, period: duration + 4.4 * period, SECONDS, lease, retry),
        "election.denied_verbs": ABSENT if container.manifest.modelled else rbac.denied_verbs(container, needs_lease),
    }, timings


def election_flags(component: Spec) -> set[str]:
    election = component.get("election")
    settings = (election.get(key) for key in ("switch", *TIMINGS)) if isinstance(election, dict) else ()
    return {setting["flag"] for setting in settings if isinstance(setting, dict) and "flag" in setting}


def _outage(lease: float, renew: float, retry: float) -> float:
    """The longest API outage that is always survived, whether requests hang or are refused."""
    return max(min((math.ceil(renew / retry) - 1) * retry, lease - retry), 0) if retry > 0 else 0


def is_on(setting: Setting, default: bool | None, negated: bool = False) -> Fact:
    slot = setting.slot and setting.slot._replace(negated=negated)
    if setting.text is None:
        return Fact(default, setting.node.place, BINARY, unknown=setting.unknown, slot=slot)
    word = setting.text.lower()
    unknown = setting.unknown or ("" if word in _TRUE | _FALSE else f"{setting.name} is neither true nor false")
    return Fact((word in _TRUE) != negated, setting.node.place, setting.node.origin, unknown=unknown, slot=slot)


def _by_profile(container: Container, component: Spec, election: Spec) -> tuple[Facts, list[Facts]]:
    switch = election.get("switch", {})
    setting = container.read(switch, component, is_switch=True)
    for alias in switch.get("aliases", []):
        if setting.text is None and (other := container.flag(alias, is_switch=True)).text is not None:
            setting = other
    enabled = is_on(setting, election["default"], switch.get("negated", False))
    modes = [is_on(container.read(each, component, is_switch=True), False) for each in election.get("onlyWith", [])]
    if modes and not any(mode.value and not mode.unknown for mode in modes):
        enabled = Fact(unknown="none of the modes that are known to elect a leader is on")
    fatal = election.get("fatal")
    facts = {
        "election.enabled": enabled,
        "election.fatal": Fact(fatal, unknown="what losing the lease does is not established" * (fatal is None)),
    }
    timings = []
    for name in sorted(TIMINGS, key=lambda name: "of" in election[name]):
        spec = election[name]
        if spec == "unknown":
            fact = Fact(unit=SECONDS, unknown="this version's timings are not established")
        elif "of" in spec:
            knob = facts[f"election.{spec['of']}"]
            slot = knob.slot and knob.slot._replace(scale=1 / spec["times"])
            fact = knob._replace(value=knob.value and knob.value * spec["times"], slot=slot)
        else:
            setting = container.read(spec, component)
            fact, timing = _timing(setting, election.get("format", "duration"), parse_duration(spec["default"]))
            timings += timing
        facts[f"election.{name}"] = fact
    renew = election["renew"]
    knob_spec = election[renew["of"]] if "of" in renew else renew
    facts["election.tunable"] = Fact(knob_spec == "unknown" or not {"flag", "env", "config"}.isdisjoint(knob_spec))
    return facts, timings


def _timing(setting: Setting, spelling: str, default: float | None) -> tuple[Fact, list[Facts]]:
    slot = setting.slot and setting.slot._replace(spelling=spelling)
    if setting.text is None or setting.unknown:
        return Fact(default, setting.node.place, BINARY, SECONDS, setting.unknown, slot), []
    value = parse_timing(setting.text, spelling)
    unknown = f"{setting.name} cannot be parsed" if value is None else ""
    # A bare number where a duration belongs was meant as seconds, and a duration anywhere as itself.
    meant = parse_duration(setting.text) or parse_timing(setting.text, "seconds")
    timing = _written(setting) | {
        "timing.expected": Fact(_EXPECTED[spelling] if value is None else None),
        "timing.correction": Fact(spell_timing(meant, spelling) if value is None and meant else None),
    }
    return Fact(value, setting.node.place, setting.node.origin, SECONDS, unknown, slot), [timing]


def _written(setting: Setting) -> Facts:
    text = Fact(setting.text, setting.node.place, setting.node.origin, slot=setting.slot)
    return {"timing.name": Fact(setting.name), "timing.text": text}


def _read(container: Container, kind: str, name: str, is_switch: bool = False) -> Setting:
    if kind == "config":
        return container.election_key(name)
    return container.variable(name) if kind == "env" else container.flag(name, is_switch)


def _strangers(container: Container, election: Spec) -> list[Facts]:
    """Timings in a common spelling that this binary, at this version, does not have."""
    specs = [election[name] for name in TIMINGS]
    if "unknown" in specs:
        return []
    own = {str(spec.get(kind)).lstrip("-") for spec in specs for kind in ("flag", "env")}
    own |= {name.lstrip("-") for name in election.get("alsoReads", [])}
    # A variable may be there only to be expanded in an argument.
    expanded = " ".join(word.text for word in container.words)
    settings = [
        (kind, _read(container, kind, name))
        for kind, name in container.written_settings()
        if (kind == "flag" or name in container.variables)
        and name.lstrip("-") not in own
        and f"$({name})" not in expanded
        if any(matches(timing, name) for timing in TIMINGS)
    ]
    return [_written(s) | {"timing.unsupported": Fact(kind)} for kind, s in settings if s.node.origin == WRITTEN]


def _by_convention(container: Container) -> tuple[Facts, list[Facts]]:
    """A binary that we do not know: only what is written counts, and no flag is ever proposed."""
    written = list(container.written_settings())

    def last(pattern: str, is_switch: bool = False) -> Setting | None:
        settings = (
            _read(container, kind, name, is_switch) for kind, name in reversed(written) if matches(pattern, name)
        )
        return next((setting for setting in settings if setting.text or setting.unknown), None)

    found = {name: setting for name in TIMINGS if (setting := last(name))}
    hidden = container.manifest.modelled or found or container.flag("--").unknown
    absent = Fact(unit=SECONDS, unknown="this binary's default is not known" if hidden else "")
    facts = {f"election.{name}": _conventional_timing(found[name]) if name in found else absent for name in TIMINGS}
    if switch := last("negatedSwitch", True) or last("electionSwitch", True):
        enabled = is_on(switch, None, matches("negatedSwitch", switch.name))
    else:
        enabled = Fact(True) if found else Fact(unknown="nothing says whether this binary elects a leader")
    # controller-runtime and client-go's examples both exit. Without any sign of a lease, there is none to lose.
    return facts | {
        "election.enabled": enabled,
        "election.fatal": Fact(True if switch or found else None),
        "election.tunable": Fact("renew" in found),
    }, []


def _conventional_timing(setting: Setting) -> Fact:
    text = setting.text or ""
    is_bare = parse_duration(text) is None or text == "0"
    spelling = (
        "milliseconds" if is_bare and matches("milliseconds", setting.name) else "seconds" if is_bare else "duration"
    )
    fact, _ = _timing(setting, spelling, None)
    if spelling == "seconds" and not matches("seconds", setting.name) and (fact.value or 0) >= 1000:
        return fact._replace(value=None, unknown=f"the unit of {setting.name} is not known")
    return fact
