"""Leader election: whether it is on, its three timings, and what they let a controller survive."""

import math

from ...knowledge.binary import TIMINGS, Binary, Election
from ...knowledge.conventions import matches
from ...kube.units import parse_duration, parse_timing, spell_timing
from ...namedtuples import NamedTuple
from ...tree.node import BINARY, WRITTEN
from ..fact import Fact, Facts, derived
from .container import Container, Setting
from .denial import denial_facts
from .flagsyntax import misspelt_flags
from .lock import NO_SIGN, lock_of
from .settings import is_on, read, read_written, written_settings

_EXPECTED = {
    "duration": "a duration with a unit, such as 60s",
    "seconds": "whole seconds without a unit, such as 60",
    "milliseconds": "whole milliseconds without a unit, such as 60000",
}


class ElectionFacts(NamedTuple):
    controller: Facts
    timings: list[Facts]
    """Those of each timing that is set."""


def election_facts(container: Container, binary: Binary, is_exact: bool) -> ElectionFacts:
    """`is_exact`: the profile covers this very version."""
    if not binary.can_elect:
        return ElectionFacts({"election.enabled": Fact(False), "election.supported": Fact(False)}, [])
    election = binary.election
    if election:
        facts, timings = _by_profile(container, binary, election)
        misspelt = list(misspelt_flags(container, election, binary.flag_parser))
        names = {each["timing.name"].value for each in misspelt}
        timings = [each for each in timings if each["timing.name"].value not in names] + misspelt
        timings += _strangers(container, election) if is_exact else []
    else:
        facts, timings = _by_convention(container), []
    lease, renew, retry = (facts[f"election.{name}"] for name in TIMINGS)
    lock, about_the_lock = lock_of(container, binary)
    facts |= about_the_lock
    facts |= denial_facts(container, lock, facts)
    facts["election.supported"] = Fact(True)
    facts["election.outage"] = derived(_outage, lease, renew, retry)
    facts["election.failover"] = derived(_failover, lease, retry)
    return ElectionFacts(facts, timings)


def _outage(lease: float, renew: float, retry: float) -> float:
    """The longest API outage that is always survived, whether requests hang or are refused."""
    return max(min((math.ceil(renew / retry) - 1) * retry, lease - retry), 0) if retry > 0 else 0


def _failover(lease: float, retry: float) -> float:
    """A standby polls every 1 to 2.2 retry periods, and may need two polls."""
    return lease + 4.4 * retry


def _by_profile(container: Container, binary: Binary, election: Election) -> ElectionFacts:
    enabled = is_on(read(container, election.switch, binary, is_switch=True), election.default, election.switch.negated)
    modes = [is_on(read(container, each, binary, is_switch=True), False) for each in election.only_with]
    if modes and not any(mode.value and not mode.unknown for mode in modes):
        enabled = Fact(unknown="none of the modes that are known to elect a leader is on")
    fatal = (
        Fact(unknown="what losing the lease does is not established")
        if election.fatal is None
        else Fact(election.fatal)
    )
    facts = {"election.enabled": enabled, "election.fatal": fatal}
    timings = []
    for name, timing in election.independent:
        setting = read(container, timing.spelling, binary)
        facts[f"election.{name}"] = _timing(setting, election.format, timing.default)
        if not timing.is_established:
            facts[f"election.{name}"] = Fact(unknown="this version's timings are not established")
        elif setting.text is not None and not setting.unknown:
            timings.append(_as_written(setting, election.format))
    for name, timing in election.derived:
        knob = facts[f"election.{timing.follows}"]
        slot = knob.slot and knob.slot._replace(scale=1 / timing.times)
        facts[f"election.{name}"] = knob._replace(value=knob.value and knob.value * timing.times, slot=slot)
    renew = election.timings[election.timings["renew"].follows or "renew"]
    facts["election.tunable"] = Fact(not renew.is_established or bool(renew.spelling.names))
    return ElectionFacts(facts, timings)


def _timing(setting: Setting, spelling: str, default: float | None) -> Fact:
    slot = setting.slot and setting.slot._replace(spelling=spelling)
    if setting.text is None or setting.unknown:
        return Fact(default, setting.node.place, BINARY, setting.unknown, slot)
    value = parse_timing(setting.text, spelling)
    unknown = f"{setting.name} cannot be parsed" if value is None else ""
    return Fact(value, setting.node.place, setting.node.origin, unknown, slot)


def _as_written(setting: Setting, spelling: str) -> Facts:
    text = setting.text or ""
    is_wrong = parse_timing(text, spelling) is None
    # A bare number where a duration belongs was meant as seconds, and a duration anywhere as itself.
    meant = parse_duration(text) or parse_timing(text, "seconds")
    return _named(setting) | {
        "timing.expected": Fact(_EXPECTED[spelling] if is_wrong else None),
        "timing.correction": Fact(spell_timing(meant, spelling) if is_wrong and meant else None),
    }


def _named(setting: Setting) -> Facts:
    text = Fact(setting.text, setting.node.place, setting.node.origin, slot=setting.slot)
    return {"timing.name": Fact(setting.name), "timing.text": text}


def _strangers(container: Container, election: Election) -> list[Facts]:
    """Timings in a common spelling that this binary, at this version, does not have."""
    timings = election.timings.values()
    if not all(timing.is_established for timing in timings):
        return []
    own = {name.lstrip("-") for timing in timings for name in (*timing.spelling.names.values(), *election.also_reads)}
    # A variable may be there only to be expanded in an argument or in another variable.
    texts = [word.text for word in container.words] + [each.get("value").text for each in container.variables.values()]
    found = []
    for kind, name in written_settings(container):
        is_own_text = kind == "flag" or name in container.variables
        if not is_own_text or name.lstrip("-") in own or not any(matches(timing, name) for timing in TIMINGS):
            continue
        setting = read_written(container, kind, name)
        if setting.node.origin == WRITTEN and not any(f"$({name})" in text for text in texts):
            found.append(_named(setting) | {"timing.unsupported": Fact(kind)})
    return found


def _by_convention(container: Container) -> Facts:
    """A binary that we do not know: only what is written counts, and no flag is ever proposed."""
    written = list(written_settings(container))

    def last(pattern: str, is_switch: bool = False) -> Setting | None:
        names = ((kind, name) for kind, name in reversed(written) if matches(pattern, name))
        settings = (read_written(container, kind, name, is_switch) for kind, name in names)
        return next((setting for setting in settings if setting.text or setting.unknown), None)

    found = {name: setting for name in TIMINGS if (setting := last(name))}
    is_hidden = found or container.node.rest or container.hidden_arguments
    absent = Fact(unknown="this binary's default is not known" if is_hidden else "")
    facts = {f"election.{name}": _conventional_timing(found[name]) if name in found else absent for name in TIMINGS}
    if switch := last("negatedSwitch", is_switch=True) or last("electionSwitch", is_switch=True):
        facts["election.enabled"] = is_on(switch, None, matches("negatedSwitch", switch.name))
    elif found:
        facts["election.enabled"] = Fact(True)
    else:
        facts["election.enabled"] = Fact(unknown=NO_SIGN)
    # controller-runtime and client-go's examples both exit. Without any sign of a lease, there is none to lose.
    facts["election.fatal"] = Fact(True if switch or found else None)
    facts["election.tunable"] = Fact("renew" in found)
    return facts


def _conventional_timing(setting: Setting) -> Fact:
    text = setting.text or ""
    if parse_duration(text) is not None and text != "0":
        return _timing(setting, "duration", None)
    if matches("milliseconds", setting.name):
        return _timing(setting, "milliseconds", None)
    fact = _timing(setting, "seconds", None)
    if not matches("seconds", setting.name) and (fact.value or 0) >= 1000:
        return fact._replace(value=None, unknown=f"the unit of {setting.name} is not known")
    return fact
