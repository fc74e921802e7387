"""From a rule's `fix` to edits, and to the sentence that asks for exactly those edits."""

import math
from collections import defaultdict
from typing import Any

from ..facts.controller.constraints import consequences
from ..facts.fact import FLAG, NEW_FLAG, NEW_VARIABLE, TEXT, Slot, Subject
from ..facts.vocabulary import terms
from ..files.paths import shown as shown_path
from ..knowledge.expression import Undecided
from ..kube.manifest import NEEDS_A_PATCH
from ..kube.probes import PROBE_FIELDS
from ..kube.release import IN_A_SCRIPT
from ..kube.units import CPU, MEMORY, SECONDS, parse_duration, parse_quantity, show, spell_timing
from ..namedtuples import NamedTuple
from ..syntax.document import Place, dotted
from ..syntax.scalars import as_text, simplest
from .evaluation import Evaluation, listed, shown

_TIMINGS = {
    "election.enabled": "leader election",
    "election.lease": "the lease duration",
    "election.renew": "the renew deadline",
    "election.retry": "the retry period",
}
PEAK_USE = "its peak use"
_HOW_TO_MEASURE = "For a size, save `kubectl top pods -A --containers` and pass it to --observed."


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
    edits_text: str = ""
    """The part of the text that asks for the edits."""
    guesses: tuple[Edit, ...] = ()
    """The sizes that the text leaves to the user to measure. Their values are only the least that we accept."""


class _Plan(NamedTuple):
    """What a rule asks for, by the name of each fact, and where that can be written."""

    changes: dict[str, Any]
    guesses: dict[str, Any]
    slots: dict[str, Slot]
    wish: str
    """The changes in words, for where they cannot be made."""

    @property
    def places(self) -> list[Place]:
        return [slot.place for slot in self.slots.values()]


def cure_for(evaluation: Evaluation, path: str) -> Cure:
    """`path` is the file that the finding is in."""
    cure = _cure(evaluation, path)
    return cure._replace(text=f"{cure.text} {_HOW_TO_MEASURE}") if PEAK_USE in cure.text else cure


def _cure(evaluation: Evaluation, path: str) -> Cure:
    rule, subject = evaluation.rule, evaluation.subject
    in_the_rules_words = evaluation.words(rule.cure)
    wanted = wanted_changes(evaluation)
    if not wanted:
        return Cure(in_the_rules_words)
    guessed = {name for name in wanted if name in rule.guessed and evaluation.holds(rule.guessed[name])}
    wish = listed([_wish(name, value, evaluation.unit(name), name in guessed) for name, value in wanted.items()])
    # The first change is the cure. The others go with it where they can.
    chief = next(iter(wanted))
    kept = {name: value for name, value in wanted.items() if subject.fact(name).slot or name == chief}
    guesses = {name: value for name, value in kept.items() if name in guessed}
    changes = {name: value for name, value in kept.items() if name not in guessed}
    try:
        changes |= consequences(subject.facts, changes)
    except Undecided as reason:
        return Cure(in_the_rules_words or f"Set {wish}.", obstacle=str(reason))
    slots = {name: slot for name in (*changes, *guesses) if (slot := subject.fact(name).slot)}
    if subject.facts.get("operated") and (by_operator := _by_operator(slots, chief, wish)):
        return by_operator
    plan = _Plan(changes, guesses, slots, wish)
    return (
        _without_a_place(plan, subject, in_the_rules_words)
        or _refused(plan, subject, in_the_rules_words)
        or _in_place(plan, evaluation, path)
    )


def _without_a_place(plan: _Plan, subject: Subject, in_the_rules_words: str) -> Cure | None:
    """None if the user's own files have a place for every change."""
    in_vendored_chart = [place for place in plan.places if place.origin.is_render and place.origin.is_vendored]
    if not all(map(_is_literal, in_vendored_chart)):
        text = f"No value of the chart was found for this; a post-renderer or a kustomize patch can set {plan.wish}."
        return Cure(text, obstacle="no value of the chart was found for it", out_of_reach=True)
    if len(plan.slots) == len(plan.changes) + len(plan.guesses) and not in_vendored_chart:
        return None
    if "chart" in subject.facts and subject.facts["chart"].value:
        text = f"The chart has no value for this; a post-renderer or a kustomize patch can set {plan.wish}."
        return Cure(text, obstacle="the chart has no value for it", out_of_reach=True)
    return Cure(in_the_rules_words or f"Set {plan.wish}.", obstacle="it is not written in a place that can be edited")


def _refused(plan: _Plan, subject: Subject, in_the_rules_words: str) -> Cure | None:
    """None if the cure can name every key, as it can those that a script passes to Helm."""
    refused = [place for place in plan.places if place.refusal]
    if all(place.refusal == IN_A_SCRIPT and place.route for place in refused):
        return None
    refusal = refused[0].refusal
    if refusal == NEEDS_A_PATCH:
        return Cure(f"In a patch, set {plan.wish}.", obstacle=refusal)
    # The names are those of the rendered container, and may be no keys of the chart.
    whose = "the rendered " if subject.fact("chart").value else ""
    return Cure(in_the_rules_words or f"Set {whose}{plan.wish}.", obstacle=refusal)


def _in_place(plan: _Plan, evaluation: Evaluation, path: str) -> Cure:
    edits = _edits(evaluation, plan.slots, plan.changes)
    guesses = _edits(evaluation, plan.slots, plan.guesses)
    caveat = next((f" This may not work: {slot.caveat}." for slot in plan.slots.values() if slot.caveat), "")
    if any(place.refusal == IN_A_SCRIPT for place in plan.places):
        return Cure(_describe(edits, guesses, path) + caveat, obstacle=IN_A_SCRIPT)
    if any(place.origin.is_render for place in plan.places):
        return Cure(_by_hand(edits, guesses, path) + caveat, obstacle="fix never edits a chart's templates")
    return Cure(
        text=_describe(edits, guesses, path) + caveat,
        edits=edits,
        obstacle="" if edits else "no size is known for this controller, and fix invents none",
        edits_text=_describe(edits, (), path) if edits else "",
        guesses=guesses,
    )


def _by_operator(slots: dict[str, Slot], chief: str, wish: str) -> Cure | None:
    """For a workload that an operator makes. None if the custom resource has all the fields."""
    if chief not in slots:
        text = f"The custom resource has no field for this; only its operator can set {wish}."
        return Cure(text, obstacle="the custom resource has no field for it", out_of_reach=True)
    refusal = next((slot.place.refusal for slot in slots.values() if slot.place.refusal), "")
    return Cure(f"Set {wish}; {refusal}.", obstacle=refusal) if refusal else None


def _wish(name: str, value: Any, unit: str, is_guess: bool) -> str:
    """A change in Kubernetes' own words, for where it cannot be made through a slot."""
    kind, _, field = name.partition(".")
    if field in PROBE_FIELDS:
        return f"{kind}Probe.{PROBE_FIELDS[field][0]} to {shown(value)}"
    prefix = "resources." if kind in ("requests", "limits") else ""
    amount = _measured(shown(value, unit)) if is_guess else shown(value, unit)
    return f"{_TIMINGS.get(name, prefix + name)} to {amount}"


def _measured(least: str) -> str:
    return f"{PEAK_USE}, at least {least}"


def wanted_changes(evaluation: Evaluation) -> dict[str, Any]:
    """Numbers are only ever raised."""
    changes = {}
    for name, expression in evaluation.rule.fix.items():
        try:
            target = evaluation.evaluate(expression)
        except Undecided:
            continue
        fact = evaluation.subject.fact(name)
        if terms(evaluation.subject.kind)[name].type == "number":
            # A size may be given as text, such as '100m'.
            target = _as_number(target, evaluation.unit(name))
        is_number = type(target) in (int, float) and type(fact.value) in (int, float)
        if target is not None and not fact.unknown and (target > fact.value if is_number else target != fact.value):
            changes[name] = target
    return changes


def _as_number(target: Any, unit: str) -> float | None:
    if isinstance(target, str):
        return (parse_duration(target) if unit == SECONDS else None) or parse_quantity(target)
    return target if type(target) in (int, float) and math.isfinite(target) else None


def _edits(evaluation: Evaluation, slots: dict[str, Slot], changes: dict[str, Any]) -> tuple[Edit, ...]:
    """Where one knob drives several facts, it goes high enough for all of them."""
    edits: dict[tuple[Place, str], Edit] = {}
    targets: dict[tuple[Place, str], Any] = {}
    # The lease comes first in the sentence.
    for name, target in sorted(changes.items(), key=lambda change: change[0] != "election.lease"):
        slot, unit = slots[name], evaluation.unit(name)
        key = (slot.place, slot.name)
        if slot.spelling and unit:
            target = max(target * slot.scale, targets.get(key, 0))
        else:
            slot = slot._replace(spelling="")
        targets[key] = target
        edits[key] = Edit(slot, _written(slot, _spelt(slot, unit, target)))
    return tuple(edits.values())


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
    return as_text(value) if slot.form == TEXT or slot.place.holds_text else value


def _is_literal(place: Place) -> bool:
    """Only then is it certain that no value reaches it. The lines of a package are not in view."""
    return not place.path.endswith(".tgz") and "{{" not in place.locate().text


def _by_hand(edits: tuple[Edit, ...], guesses: tuple[Edit, ...], path: str) -> str:
    """What is set in a template, and then what goes with that in the values."""

    def part(in_template: bool) -> str:
        own = tuple(each for each in edits if each.slot.place.origin.is_render == in_template)
        own_guesses = tuple(each for each in guesses if each.slot.place.origin.is_render == in_template)
        return _describe(own, own_guesses, path)

    text = part(in_template=True)
    return f"Edit the template: {text[0].lower()}{text[1:]} {part(in_template=False)}".strip()


def _describe(edits: tuple[Edit, ...], guesses: tuple[Edit, ...], path: str) -> str:
    """A sentence for each file, with the finding's own first."""
    sentences = []
    for file in sorted({edit.slot.place.path for edit in (*edits, *guesses)}, key=lambda file: (file != path, file)):
        where = "" if file == path else f"In {shown_path(file) if file else 'the Helm values'}, "
        sentence = where + _clauses([edit for edit in (*edits, *guesses) if edit.slot.place.path == file], guesses)
        sentences.append(f"{sentence[0].upper()}{sentence[1:]}.")
    return " ".join(sentences)


def _clauses(edits: list[Edit], guesses: tuple[Edit, ...]) -> str:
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
            amount = _measured(as_text(edit.value)) if edit in guesses else as_text(edit.value)
            settings.append(f"{slot.name if slot.name and is_in_list else _key(slot.place)} to {amount}")
    clauses = [f"set {listed(settings)}"] if settings else []
    for place, added in additions.items():
        items, defaults = [_item(edit.value) for edit in added], " ".join(map(_item, added[0].slot.repeat))
        after = f", after the defaults that the list replaces ({defaults})" if defaults else ""
        clauses.append(f"add {listed(items)} to {_key(place)}{after}")
    return ", and ".join(clauses)


def _item(value: Any) -> str:
    return f"{value.get('name')}={value.get('value', '')}" if isinstance(value, dict) else as_text(value)


def _key(place: Place) -> str:
    is_operand = len(place.route) == 2 and isinstance(place.route[0], int) and place.route[1] == "value"
    return "the patch's value" if is_operand else dotted(_short(place))


def _short(place: Place) -> tuple[str | int, ...]:
    """From the container, or from the top of inline values."""
    route = place.route
    for index in range(len(route) - 1, -1, -1):
        if route[index] in ("containers", "initContainers") and len(route) > index + 2:
            return route[index + 2 :]
    # Within an operation of a JSON patch.
    if len(route) > 2 and isinstance(route[0], int) and route[1] == "value":
        return route[2:]
    start = next((i + 1 for i, key in enumerate(route[:-1]) if key in ("values", "valuesObject", "valuesInline")), 0)
    if start and isinstance(route[start], int):
        start += 1
    return route[start:]
