"""A container's fitted arguments or variables, as the entries of a profile."""

import re

from ...knowledge.conventions import matches, words
from ...knowledge.layout import ValueSpec
from ...knowledge.versioned import Spec
from ..lab.changes import UNSET, combined
from .conditions import spelt
from .fitting import Fitter
from .knobs import Knob
from .study import UNKNOWN, Study

_PATH = r'[\w."-]+'


def settings_of(study: Study, fitted: list[tuple[Fitter, ValueSpec]], name_key: str) -> list[Spec]:
    """`name_key` is `flag` for arguments and `name` for variables."""
    # A setting among a list's default items comes with that list.
    listed = re.findall(r"\w[\w.-]*", repr([fitter.inlet.default for fitter, _ in fitted if fitter.inlet]))
    is_kebab = any("kebabcase" in text for text in study.references.texts.values())
    if is_kebab:
        listed += [words(each) for each in listed]
    entries = []
    for fitter, spec in fitted:
        name = fitter.subject.aspect.partition(" ")[2]
        if spec is not None and fitter.inlet:
            entries.append(_inlet(fitter.inlet, UNKNOWN if _replaces(study, fitter) else spec, name_key))
        elif spec is not None and not name.isdigit() and name.lstrip("-") not in listed:
            entries.append({name_key: name} | _setting(spec))
    if is_kebab and name_key == "flag":
        entries = [entry | {"spelling": "kebab"} if "map" in entry else entry for entry in entries]
    # Cures add to the last list, so those that are not understood go first.
    return sorted(entries, key=lambda entry: not isinstance(entry.get("list") or entry.get("map"), dict))


def _replaces(study: Study, fitter: Fitter) -> bool:
    """Whether a list that is empty by default takes the place of the usual command line, and so cannot be added to."""
    assert fitter.inlet
    if fitter.inlet.default:
        return False
    outcomes = study.rendered([fitter.home, combined(fitter.home, {fitter.inlet.path: UNSET})])
    marked, plain = (each.containers.get(fitter.subject.container) for each in outcomes)
    is_lost = bool(marked and plain and set(plain.words) - set(marked.words))
    return is_lost or matches("replacement", fitter.inlet.path[-1])


def _inlet(knob: Knob, spec: ValueSpec, name_key: str) -> Spec:
    form = "map" if isinstance(knob.options[0], dict) else "list"
    test = None
    if isinstance(spec, dict) and isinstance(spec.get("then"), str) and "else" not in spec:
        test, spec = spec["if"], spec["then"]
    if not isinstance(spec, str):
        return {form: {"if": spelt(knob.path), "then": UNKNOWN}}
    return {form: f".{spelt(knob.path)}", "if": test, "empty": spec if form == "map" and name_key == "flag" else None}


def _setting(spec: ValueSpec) -> Spec:
    """A flag that one of the chart's switches turns on is cured through that switch."""
    if isinstance(spec, dict) and spec.get("then") == "true" and "else" not in spec and "||" not in spec["if"]:
        terms = spec["if"].split(" && ")
        plain = [term for term in terms if re.fullmatch(_PATH, term)]
        own = [term for term in plain if matches("electionSetting", term)] or (plain if len(terms) == 1 else [])
        if own:
            return {"switch": f".{own[-1]}", "if": " && ".join(term for term in terms if term != own[-1])}
    return {"value": as_path(spec)}


def as_path(spec: ValueSpec) -> ValueSpec:
    """A yes or no that only repeats one value is that value, which gives findings their line."""
    if not isinstance(spec, dict) or "if" not in spec:
        return spec
    outcomes = (spec["then"], spec.get("else"))
    if outcomes in ((True, None), ("true", "false")) and re.fullmatch(_PATH, spec["if"]):
        return f".{spec['if']}"
    if outcomes == ("false", "true") and (match := re.fullmatch(rf"!\(({_PATH})\)", spec["if"])):
        return f".{match[1]}"
    return spec
