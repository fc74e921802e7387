"""From a rule's `fix` to edits, and to the sentence that asks for exactly those edits."""

import math
from collections import defaultdict
from typing import Any, NamedTuple

from ..facts.controller.constraints import consequences
from ..facts.controller.probes import PROBE_FIELDS
from ..facts.fact import FLAG, NEW_FLAG, NEW_VARIABLE, TEXT, Fact, Slot
from ..kube.units import CPU, MEMORY, show, spell_timing
from ..syntax.datafile import shown as shown_path
from ..syntax.document import Place, dotted
from ..syntax.scalars import as_text, simplest
from ..tree.expression import Undecided
from .evaluation import Scope, listed, shown

_TIMINGS = {
    "election.enabled": "leader election",
    "election.lease": "the lease duration",
    "election.renew": "the renew deadline",
    "election.retry": "the retry period",
}


class Edit(NamedTuple):
    slot: Slot
    value: Any
    """What is written: the scalar, or the item that is added to a list."""

    @property
    def adds(self) -> bool:
        return self.slot.form in (NEW_FLAG, NEW_VARIABLE)


class Cure(NamedTuple):
    text: str = ""
    edits: tuple[Edit, ...] = ()
    obstacle: str = ""
    """Why a rule that has a fix has no edits here."""
    out_of_reach: bool = False
    """The chart has no value for it."""


def cure_for(scope: Scope, path: str) -> Cure:
    """`path` is the file that the finding is in."""
    fallback = scope.words(scope.rule.cure)
    facts = {name: scope.fact(name) for name in scope.rule.fix}
    changes = _changes(scope, facts)
    if not changes:
        return Cure(fallback)
    # The first change is the cure. The others go with it where they can.
    chief = next(iter(changes))
    wish = listed([_wish(name, value, facts[name].unit) for name, value in changes.items()])
    changes = {name: value for name, value in changes.items() if facts[name].slot or name == chief}
    try:
        changes |= consequences(scope.subject.facts, changes)
    except Undecided as reason:
        return Cure(fallback or f"Set {wish}.", obstacle=str(reason))
    facts = {name: scope.fact(name) for name in changes}
    if not all(fact.slot for fact in facts.values()):
        if scope.fact("chart").value:
            text = f"The chart has no value for this; a post-renderer or a kustomize patch can set {wish}."
            return Cure(text, obstacle="the chart has no value for it", out_of_reach=True)
        return Cure(fallback or f"Set {wish}.", obstacle="it is not written in a place that can be edited")
    edits = _edits(facts, changes)
    return Cure(_describe(edits, path), edits)


def _wish(name: str, value: Any, unit: str) -> str:
    """A change in Kubernetes' own words, for where it cannot be made through a slot."""
    kind, _, field = name.partition(".")
    if field in PROBE_FIELDS:
        return f"{kind}Probe.{PROBE_FIELDS[field][0]} to {shown(value)}"
    prefix = "resources." if kind in ("requests", "limits") else ""
    return f"{_TIMINGS.get(name, prefix + name)} to {shown(value, unit)}"


def _changes(scope: Scope, facts: dict[str, Fact]) -> dict[str, Any]:
    """Numbers are only ever raised."""
    changes = {}
    for name, expression in scope.rule.fix.items():
        try:
            target = scope.evaluate(expression)
        except Undecided:
            continue
        fact = facts[name]
        is_number = type(target) in (int, float) and type(fact.value) in (int, float)
        if target is not None and not fact.unknown and (target > fact.value if is_number else target != fact.value):
            changes[name] = target
    return changes


def _edits(facts: dict[str, Fact], changes: dict[str, Any]) -> tuple[Edit, ...]:
    """Where one knob drives several facts, it goes high enough for all of them."""
    wanted: dict[tuple[Place, str], tuple[Slot, str, Any]] = {}
    for name, target in sorted(changes.items(), key=lambda change: change[0] != "election.lease"):
        slot = facts[name].slot
        assert slot
        key = (slot.place, slot.name)
        if slot.spelling and facts[name].unit:
            target = max(target * slot.scale, wanted[key][2] if key in wanted else 0)
        else:
            slot = slot._replace(spelling="")
        wanted[key] = (slot, facts[name].unit, target)
    return tuple(Edit(slot, _written(slot, _spelt(slot, unit, target))) for slot, unit, target in wanted.values())


def _spelt(slot: Slot, unit: str, target: Any) -> Any:
    if isinstance(target, bool):
        return target != slot.negated
    if not isinstance(target, int | float):
        return target
    if slot.spelling:
        return spell_timing(target, slot.spelling)
    if unit in (CPU, MEMORY):
        text = show(target, unit)
        return int(text) if text.isdigit() and unit == CPU else text
    return simplest(float(math.ceil(target) if unit else target))


def _written(slot: Slot, value: Any) -> Any:
    if slot.form in (FLAG, NEW_FLAG):
        return slot.name if value is True else f"{slot.name}={as_text(value)}"
    if slot.form == NEW_VARIABLE:
        return {"name": slot.name, "value": as_text(value)}
    return as_text(value) if slot.form == TEXT else value


def _describe(edits: tuple[Edit, ...], path: str) -> str:
    settings = []
    additions: dict[Place, list[Edit]] = defaultdict(list)
    for edit in edits:
        slot = edit.slot
        if edit.adds:
            additions[slot.place].append(edit)
        elif slot.form == FLAG:
            settings.append(edit.value)
        else:
            route = _short(slot.place)
            is_in_list = any(isinstance(key, int) for key in route)
            settings.append(f"{slot.name if slot.name and is_in_list else dotted(route)} to {as_text(edit.value)}")
    clauses = [f"set {listed(settings)}"] if settings else []
    for place, added in additions.items():
        items, defaults = [_item(edit.value) for edit in added], " ".join(map(_item, added[0].slot.repeat))
        after = f", after the defaults that the list replaces ({defaults})" if defaults else ""
        clauses.append(f"add {listed(items)} to {dotted(_short(place))}{after}")
    others = sorted({edit.slot.place.path for edit in edits} - {path})
    where = f"In {listed([shown_path(each) if each else 'the Helm values' for each in others])}, " if others else ""
    sentence = where + ", and ".join(clauses) + "."
    return sentence[0].upper() + sentence[1:]


def _item(value: Any) -> str:
    return f"{value.get('name')}={value.get('value', '')}" if isinstance(value, dict) else as_text(value)


def _short(place: Place) -> tuple[str | int, ...]:
    """From the container, or from the top of inline values."""
    route = place.route
    for index in range(len(route) - 1, -1, -1):
        if route[index] == "containers" and len(route) > index + 2:
            return route[index + 2 :]
    start = next((i + 1 for i, key in enumerate(route[:-1]) if key in ("values", "valuesObject", "valuesInline")), 0)
    return route[start + isinstance(route[start], int) :] if start else route
