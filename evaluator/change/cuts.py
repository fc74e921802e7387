"""A subject for each size or budget that a change has lowered."""

from collections.abc import Iterator

from ..facts.fact import Fact, Subject
from ..facts.vocabulary import terms
from ..syntax.document import Place
from ..tree.node import BASE, BINARY, CHART, KUBERNETES, WRITTEN
from .records import Additions, ControllerPair, Sides

CUT = "cut"
_SETTINGS = (
    *("requests.cpu", "requests.memory", "limits.cpu", "limits.memory"),
    *("liveness.timeout", "liveness.hang", "startup.allowance", "election.renew"),
)
_INPUTS = {
    "liveness.hang": ("liveness.failures", "liveness.period", "liveness.timeout"),
    "startup.allowance": ("PROBE.failures", "PROBE.period", "PROBE.delay"),
}


def cuts(sides: Sides) -> Additions:
    return Additions([subject for pair in sides.pairs.controllers for subject in _cuts_of(pair)], [])


def is_a_budget(cut: Subject) -> bool:
    """Whether it follows from several settings."""
    return cut.fact("cut.setting").value in _INPUTS


def _cuts_of(pair: ControllerPair) -> Iterator[Subject]:
    if not pair.before or not pair.after:
        return
    before, after = pair.before.subject, pair.after.subject
    for name in _SETTINGS:
        old, new = before.fact(name), after.fact(name)
        if old.unknown or new.unknown or old.value is None or new.value is None or new.value >= old.value:
            continue
        if name == "election.renew" and before.fact("election.enabled").value is False:
            continue
        unit = terms(after.kind)[name].unit
        facts = {
            "cut.setting": Fact(name),
            "cut.before": Fact(old.value, origin=old.origin, unit=unit),
            "cut.after": Fact(new.value, _line_of(name, pair), new.origin, unit=unit),
        }
        yield after._replace(kind=CUT, facts={**after.facts, **facts}, identity=f"{after.identity} {name}")


def _line_of(name: str, pair: ControllerPair) -> Place | None:
    """Where the setting is written, or the version if that is what lowered a default."""
    assert pair.before and pair.after
    before, after = pair.before.subject, pair.after.subject
    if name in _INPUTS:
        name = _most_lowered(name, before, after)
    old, new = before.fact(name), after.fact(name)
    if old.origin in (CHART, BASE, BINARY) and new.origin in (CHART, BASE, BINARY, KUBERNETES):
        was, release = pair.before.release, pair.after.release
        if was and release and was.version.text != release.version.text:
            return release.version.place or new.place
        if before.fact("version").value != after.fact("version").value:
            return after.fact("version").place or new.place
    return new.place


def _most_lowered(budget: str, before: Subject, after: Subject) -> str:
    """Of the settings that a budget follows from."""
    probe = "startup" if after.fact("startup.present").value else "liveness"

    def kept(name: str) -> tuple[float, bool]:
        old, new = before.fact(name), after.fact(name)
        return new.value / old.value if old.value and new.value is not None else 1, new.origin != WRITTEN

    return min((name.replace("PROBE", probe) for name in _INPUTS[budget]), key=kept)
