"""Gives a controller in Helm's output the values keys of its facts."""

from ...kube.release import Release
from ...patterns import regex
from ...tree.node import WRITTEN
from ..fact import NOT_APPLICABLE, Fact, Facts
from .build import Controller

_SETTABLE = regex(r"replicas|(requests|limits|liveness|readiness|startup|election|quantity|timing|probe)\.")


def with_keys(controller: Controller, release: Release, twins: list[Controller], is_profiled: bool) -> Controller:
    """The render decides each value. The `twins` that the values predict say where it is set, and on which line."""

    def mapped(facts: Facts, candidates: list[Facts]) -> Facts:
        return {name: _keyed(name, fact, candidates, is_profiled) for name, fact in facts.items()}

    def same_part(kind: str, part: Facts) -> list[Facts]:
        key, label = next(iter(part.items()))
        return [other for twin in twins for other in twin.parts[kind] if other[key].value == label.value]

    parts = {kind: [mapped(part, same_part(kind, part)) for part in each] for kind, each in controller.parts.items()}
    facts = mapped(controller.facts, [twin.facts for twin in twins])
    return with_overrides(controller.with_facts(facts)._replace(parts=parts), release, twins)


def with_overrides(controller: Controller, release: Release, twins: list[Controller]) -> Controller:
    """What the values do to the chart's own image and arguments, which a render does not show."""
    facts, twin_facts = controller.facts, [twin.facts for twin in twins]
    if release.layers:
        facts |= {name: fact for name, fact in twin_facts[0].items() if name.startswith(("image.", "election.dropped"))}
    subject = controller.subject._replace(facts=facts, files=controller.subject.files | release.files)
    if (stale := subject.fact("image.stale_digest")).value and not stale.unknown:
        # The render shows the tag, but the chart's digest is what runs.
        facts["version"] = twin_facts[0]["version"]
        subject = subject._replace(heading=twins[0].subject.heading)
        controller = controller._replace(running=twins[0].running)
    return controller._replace(subject=subject)


def _keyed(name: str, fact: Fact, twins: list[Facts], is_profiled: bool) -> Fact:
    if not _SETTABLE.match(name) or not fact.slot or not twins:
        return fact
    candidates = [twin.get(name, NOT_APPLICABLE) for twin in twins]
    twin = next((each for each in candidates if each.value == fact.value and not each.unknown), None)
    has_line = bool(twin and twin.place and twin.place.path)
    if twin and has_line and (is_profiled or twin.origin == WRITTEN):
        return fact._replace(place=twin.place, slot=twin.slot, origin=twin.origin)
    return fact._replace(slot=candidates[0].slot) if is_profiled else fact
